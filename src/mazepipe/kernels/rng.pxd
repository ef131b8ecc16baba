cimport cython
from libc.stdint cimport int64_t, uint64_t

cdef uint64_t GAMMA, FIRST_MIX, SECOND_MIX, LOW_64, LOW_32

@cython.final
cdef class Rng:
    cdef uint64_t _state

    @cython.locals(mixed=uint64_t)
    cdef inline uint64_t _next(self) noexcept
    cpdef inline double random(self) except -1
    cpdef inline int64_t randrange(self, int64_t stop) except -1
    @cython.locals(scaled=uint64_t)
    cdef inline uint64_t _below(self, uint64_t span) noexcept
    cdef inline int _side(self, int sides) except -1
