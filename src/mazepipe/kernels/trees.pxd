cimport cython

@cython.locals(uncut="unsigned char[::1]", first=Py_ssize_t, cell=Py_ssize_t, pattern=Py_ssize_t, cuts=int, passage_ends=int)
cpdef bytearray rooted_tree(Table table, const unsigned char[::1] open_sides)

cpdef only_route(Table table, const unsigned char[::1] tree, int start, int goal)
cdef _way_to_root(Table table, const unsigned char[::1] tree, int cell)
@cython.locals(shared=Py_ssize_t)
cdef Py_ssize_t _shared_ending(const int[::1] one, const int[::1] other) except -1
