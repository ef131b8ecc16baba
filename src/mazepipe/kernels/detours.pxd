cimport cython

cdef int FREE, MOVABLE, FIXED, ANY_PATH, ROUGH, FLAT, TRESPASS, WANTED_WORTH, UNWANTED_WORTH, NEW_GROUND
cdef int SEARCHES_BETWEEN_REPORTS

@cython.final
cdef class Paths:
    cdef Table table
    cdef Trace trace
    cdef Rng rng
    cdef const unsigned char[::1] wanted
    cdef unsigned char[::1] use
    cdef int[::1] following, preceding, came_from, last_search
    cdef int length, searches, searched_cells

    cdef void add(self, list cells)
    @cython.locals(cell=int)
    cdef void mark(self, list cells, int use)
    cdef list path_from(self, int cell)
    @cython.locals(steps="int[::1]", cell=int, was_just_tried=bint)
    cdef void make_detours(self, int nearest, int farthest, int most_cells)
    @cython.locals(cell=int)
    cdef steps_away(self)
    @cython.locals(is_forward=bint, pays=bint)
    cdef void _detour(self, int cell, int distance, int most_cells)
    @cython.locals(cell=int, toll=int)
    cdef list cheapest_way(self, int source, int end, int roughness, long long patience)
    cdef list _way_back(self, int cell, int source)
    @cython.locals(onward="int[::1]")
    cdef list _stretch(self, int cell, bint is_forward, int steps)
    @cython.locals(cell=int)
    cdef _worth(self, list cells)
    @cython.locals(cell=int, ahead=int)
    cdef void _link(self, list cells)
