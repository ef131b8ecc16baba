cimport cython

@cython.locals(uncut="unsigned char*", passage_ends=int, count=int)
cpdef bytearray rooted_tree(Table table, const unsigned char* open_sides)
@cython.locals(dead_ends="int[::1]", found=int, cuts=int, slot=Py_ssize_t, parent=Py_ssize_t, back=int)
cdef int _cut_dead_ends(Table table, unsigned char* uncut, int count) except -1

@cython.locals(route="int[::1]", outward=int, back=int, first=int, last=int)
cpdef only_route(Table table, const unsigned char[::1] tree, int start, int goal)
cdef inline int _parent(Table table, const unsigned char[::1] tree, int cell) except -1
@cython.locals(steps=int)
cdef int _depth(Table table, const unsigned char[::1] tree, int cell) except -1
