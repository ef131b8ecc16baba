cimport cython

@cython.final
cdef class Carver:
    cdef Table table
    cdef Trace trace
    cdef bytearray state_bytes
    cdef unsigned char[::1] open_sides, state

    cpdef inline int open(self, int cell, int side) except -1
    cdef inline Py_ssize_t _open(self, Py_ssize_t cell, Py_ssize_t pattern, int side) except -1
    cpdef void close(self, int cell, int side)
    cpdef void open_all(self)
    cpdef Py_ssize_t open_pairs(self, const int[::1] cells) except -2
    cdef inline int sides_to(self, int cell, int state) except -1
    cdef inline int _sides_to(self, Py_ssize_t cell, Py_ssize_t pattern, unsigned char state) noexcept
    @cython.locals(sides=int, side=Py_ssize_t)
    cdef inline int _among_four(self, Py_ssize_t cell, Py_ssize_t first_slot, unsigned char state) noexcept
    cdef int random_cell(self, Rng rng) except -1
