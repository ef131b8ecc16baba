cimport cython

cdef int UNSEEN, ORIGIN

@cython.final
cdef class Search:
    cdef Table table
    cdef Trace trace
    cdef int start, first_goal, last_goal
    cdef object goals
    cdef const unsigned char[::1] open_sides
    cdef unsigned char[::1] goal_marks, way_back

    cdef inline bint is_goal(self, int cell) except -1
    cdef inline int exits(self, int cell) except -1
    cdef inline int reach(self, int cell, int side) except -2
    cdef list route_to(self, int cell)

@cython.locals(queue="int[::1]")
cpdef list breadth_first(Search search)

cpdef list depth_first(Search search)

@cython.locals(estimate="int[::1]", steps="int[::1]", cell=int)
cpdef list a_star(Search search)

@cython.locals(unfilled="unsigned char[::1]")
cpdef list dead_end_fill(Search search)

cpdef list wall_follower(Search search, int turn)
cdef int _next_exit(Search search, int cell, int side, int turn) except -1

@cython.locals(marked="unsigned char[::1]")
cpdef list tremaux(Search search, Rng rng)

@cython.locals(distance="int[::1]", queue="int[::1]", cell=int)
cpdef distances(Table table, const unsigned char[::1] open_sides, sources)
