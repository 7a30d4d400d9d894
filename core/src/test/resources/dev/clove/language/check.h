// A test is a kernel in which every work-item notes the first line whose check fails.
#define TEST(name) kernel void name(global int *lines, global const int *zeros)
#define LINE lines[get_global_id(0)]
#define CHECK(...) LINE = (__VA_ARGS__) || LINE ? LINE : __LINE__
#define SAME(type, actual, ...) CHECK(all((actual) == (type)(__VA_ARGS__)))

// A value that the compiler cannot know.
#define ZERO zeros[get_global_id(0)]
#define HIDE(value) ((value) + ZERO)
