// The text of a Reduction. Each numbered placeholder is filled in by String.format.
typedef %1$s clove_value;
#define CLOVE_GROUP %2$s
#define CLOVE_LEAST (%3$s)
#define CLOVE_GREATEST (%4$s)

clove_value clove_combine(clove_value a, clove_value b) {
  return (
#line 1 "<combine>"
%5$s
  );
}

clove_value clove_neutral(void) {
  return (clove_value)(
#line 1 "<neutral>"
%6$s
  );
}

// Combines one value from each work-item of the group into tree[0].
void clove_combine_group(local clove_value *tree, clove_value own) {
  const int item = get_local_id(0);
  tree[item] = own;
  for (int width = CLOVE_GROUP / 2; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < width) {
      tree[item] = clove_combine(tree[item], tree[item + width]);
    }
  }
}

// Each group reduces its own run of clove_share elements.
kernel __attribute__((reqd_work_group_size(CLOVE_GROUP, 1, 1))) void reduction(
#line 1 "<parameters>"
%7$s
    long clove_count, long clove_share, global clove_value *clove_partials) {
  local clove_value clove_tree[CLOVE_GROUP];
  const long clove_start = get_group_id(0) * clove_share;
  const long clove_end =
      clove_start + clove_share < clove_count ? clove_start + clove_share : clove_count;
  clove_value clove_own = clove_neutral();
  for (long clove_row = clove_start; clove_row < clove_end; clove_row += CLOVE_GROUP) {
    const long i = clove_row + get_local_id(0);
    if (i < clove_end) {
      clove_own = clove_combine(clove_own, (
#line 1 "<expression>"
%8$s
      ));
    }
  }
  clove_combine_group(clove_tree, clove_own);
  if (get_local_id(0) == 0) {
    clove_partials[get_group_id(0)] = clove_tree[0];
  }
}

// One group reduces the groups' results. A driver may refuse a slice, hence the offset in bytes.
kernel __attribute__((reqd_work_group_size(CLOVE_GROUP, 1, 1))) void reduction_total(
    global const clove_value *clove_partials, long clove_count,
    global uchar *clove_result, long clove_offset) {
  local clove_value clove_tree[CLOVE_GROUP];
  clove_value clove_own = clove_neutral();
  for (long clove_index = get_local_id(0); clove_index < clove_count; clove_index += CLOVE_GROUP) {
    clove_own = clove_combine(clove_own, clove_partials[clove_index]);
  }
  clove_combine_group(clove_tree, clove_own);
  if (get_local_id(0) == 0) {
    // A vector goes byte by byte, since a slice of scalars need not be aligned for it.
    for (int clove_byte = 0; clove_byte < (int)sizeof(clove_value); clove_byte++) {
      clove_result[clove_offset + clove_byte] = ((local uchar *)clove_tree)[clove_byte];
    }
  }
}
