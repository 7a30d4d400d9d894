/*!
[test]
global_size: 2
local_size: 2
arg_in: 0 buffer int[4] 1 2 3 4
!*/

kernel void share(global int4 *cells) {
  if (get_global_id(0) == 0) {
    cells->z = 9; // with
  } else {
    int4 all = *cells; // finds DATA_RACE cells 1
    cells->x = all.y + all.z;
  }
}
