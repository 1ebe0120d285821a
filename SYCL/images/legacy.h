#include <syclit/companion.h>

// clang-format off
// X(channel type, bytes in a channel, dimensions). The dimensions decide what a kernel reads: uint4
// in one, float4 in two and int4 in three. Each image has four channels.
#define CHANNEL_TYPES(X)                                                                           \
  X(unsigned_int8, 1, 1) X(unsigned_int32, 4, 1) X(unorm_int8, 1, 2) X(unorm_int16, 2, 2)          \
  X(fp16, 2, 2) X(fp32, 4, 2) X(signed_int8, 1, 3) X(signed_int16, 2, 3) X(signed_int32, 4, 3)
// clang-format on

typedef struct picture {
  int type;                 // Its place in CHANNEL_TYPES.
  size_t size[3], pitch[2]; // The first is the fastest. A pitch is in bytes.
  void *pixels;
} picture;

// A kernel mirrors `from` in its first dimension, into `to`, which has its type and size. With a
// second queue, a kernel there then mirrors that back into `from`. The images are then destroyed.
void mirror_picture(t_queue queue, t_queue second, picture to, picture from);

typedef enum addressing { CLAMP_TO_EDGE, CLAMP, REPEAT, MIRRORED_REPEAT } addressing;
typedef struct sampling {
  addressing edges;
  bool normalized, linear;
} sampling;

// A kernel samples a picture of two dimensions at each place, and keeps the first channel.
void sample_picture(t_queue queue, picture from, sampling how, const float (*places)[2],
                    float *samples, size_t count);
