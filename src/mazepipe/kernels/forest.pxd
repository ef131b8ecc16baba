cimport cython

@cython.locals(parent="int[::1]")
cdef int[::1] separate_trees(int size)
cdef inline bint unite(int[::1] parent, int cell, int other) except -1
cdef inline int _root(int[::1] parent, int cell) except -1
