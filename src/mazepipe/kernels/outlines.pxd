cimport cython

@cython.locals(blocked="unsigned char[::1]")
cpdef bytes blocked_cells(Table table)

@cython.locals(outside="unsigned char[::1]", cell=int)
cpdef list outer_border(Table whole, Table masked)

@cython.locals(came_from="int[::1]", queue="int[::1]")
cpdef void bridge_parts(Table whole, unsigned char[::1] blocked, int[::1] part_of)
cdef void _unblock_back(unsigned char[::1] blocked, int[::1] came_from, int cell)

@cython.locals(is_site="unsigned char[::1]")
cpdef list crossing_sites(Table table, int width, double density, Rng rng)

@cython.locals(walls="unsigned char[::1]", steps="int[::1]", closed=int, post=int, first=int, heading=int)
cpdef list square_wall_lines(Table table, const unsigned char[::1] open_sides, int width)
