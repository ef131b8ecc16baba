# The compiled form of prefetch() in __init__.py.

cdef extern from *:
    """
    #ifdef __GNUC__
    #define prefetch_address(address) __builtin_prefetch(address)
    #else
    #define prefetch_address(address)
    #endif
    """
    void prefetch_address(const void *address) noexcept

ctypedef fused Element:
    int
    unsigned char

@cython.boundscheck(False)
cdef inline void prefetch(const Element[::1] items, int place) noexcept:
    prefetch_address(&items[place])
