cimport cython

@cython.locals(total="long long[::1]", came_from="int[::1]", heap="int[::1]", waiting=int, cell=int)
cpdef tuple cheapest_ways(Table table, const unsigned char[::1] allowed_sides, const int[::1] costs, int source, Trace trace)

cdef inline void _rise(int[::1] heap, int place, int cell, long long[::1] total)
@cython.locals(place=int, child=int)
cdef inline void _sink(int[::1] heap, int size, long long[::1] total)
