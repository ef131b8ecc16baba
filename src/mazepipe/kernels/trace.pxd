cimport cython

cdef int STEPS_IN_A_BLOCK

@cython.final
cdef class Trace:
    cdef readonly bint recording
    cdef object _on_progress, _blocks
    cdef int _count
    cdef int[::1] _block

    cpdef inline void open(self, int cell, int other)
    cpdef inline void close(self, int cell, int other)
    cpdef inline void mark(self, int cell)
    cpdef inline void unmark(self, int cell)
    cpdef inline void fill(self, int cell)
    cpdef void progress(self, int done, int total)
    cdef inline void _add(self, int action, int cell, int other)
    @cython.locals(first=int)
    cdef void _keep(self, int action, int cell, int other)
