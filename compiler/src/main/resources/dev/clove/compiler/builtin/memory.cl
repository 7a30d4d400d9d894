// Vector loads and stores, and copies by a work-group.

typedef T __attribute__((aligned(sizeof(S)))) Unaligned;

T load(size_t offset, const __space S *p) {
  return *(const __space Unaligned *)(p + offset * N);
}

void store(T x, size_t offset, __space S *p) {
  *(__space Unaligned *)(p + offset * N) = x;
}

// Each work-item copies its share at once, so waiting for a copy is waiting for the group.

size_t first_element(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0)
         + get_local_id(0);
}

size_t group_size(void) {
  return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

// A vector of three is copied as one of four.
#define COPY(to, from, to_space, from_space)                           \
  if (N == 3) {                                                        \
    typedef S __attribute__((ext_vector_type(4))) Padded;              \
    Padded whole = *(const from_space Padded *)&from;                  \
    *(to_space Padded *)&to = (Padded)(whole.xyz, __padding(whole.w)); \
  } else {                                                             \
    to = from;                                                         \
  }

event_t gather(local T *to, const global T *from, size_t count, size_t stride, event_t event) {
  event = __copy_in(event, (local uchar *)to, (global uchar *)from, count, sizeof(T), stride);
  for (size_t i = first_element(); i < count; i += group_size()) {
    COPY(to[i], from[i * stride], local, global)
  }
  __copy_end();
  return event;
}

event_t scatter(global T *to, const local T *from, size_t count, size_t stride, event_t event) {
  event = __copy_out(event, (local uchar *)from, (global uchar *)to, count, sizeof(T), stride);
  for (size_t i = first_element(); i < count; i += group_size()) {
    COPY(to[i * stride], from[i], global, local)
  }
  __copy_end();
  return event;
}

event_t copy_in(local T *to, const global T *from, size_t count, event_t event) {
  return gather(to, from, count, 1, event);
}

event_t copy_out(global T *to, const local T *from, size_t count, event_t event) {
  return scatter(to, from, count, 1, event);
}

void wait_group_events(int count, event_t *events) {
  __wait(count, events);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// A hint, which the hardware's own prefetching makes needless.
void prefetch(const global T *p, size_t count) {}
