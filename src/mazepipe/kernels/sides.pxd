cdef const unsigned char[::1] SIDE_COUNT, LOWEST_SIDE, NTH_SIDE
