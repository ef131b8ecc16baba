cimport cython


@cython.final
cdef class Trace:
    cdef readonly bint recording
    cdef object _on_progress, _steps

    cpdef void open(self, int cell, int other)
    cpdef void close(self, int cell, int other)
    cpdef void mark(self, int cell)
    cpdef void unmark(self, int cell)
    cpdef void fill(self, int cell)
    cpdef void progress(self, int done, int total)
    cdef inline void _add(self, int action, int cell, int other)
    cdef void _keep(self, int action, int cell, int other)
