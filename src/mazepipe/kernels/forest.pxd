cdef inline bint unite(int[::1] parent, int cell, int other) except -1
cdef inline int _root(int[::1] parent, int cell) except -1
