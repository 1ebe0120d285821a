// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Each listed error of the calls that make and ask about images and samplers.
#include "images.h"

typedef struct request {
  cl_mem_flags flags;
  cl_image_format format;
  cl_image_desc is;
  void *host;
} request;

static request request_for(int shape, bool with_host) {
  return (request){with_host ? CL_MEM_COPY_HOST_PTR : 0,
                   {CL_RGBA, CL_UNORM_INT8},
                   description_of(&shapes[shape]),
                   with_host ? t_scratch(1 << 14) : NULL};
}

static cl_int create(const request *r) {
  cl_int code = CL_SUCCESS;
  return outcome(CL->clCreateImage(the_context(), r->flags, &r->format, &r->is, r->host, &code),
                 &code);
}

// A valid request `r` for the shape, with one change.
#define REFUSED(what, shape, with_host, change, ...)                                               \
  IN_ROW ("%s", what) {                                                                            \
    request r = request_for(shape, with_host);                                                     \
    change;                                                                                        \
    EXPECT_CL_AMONG(create(&r), __VA_ARGS__);                                                      \
  }
// Revisions of the specification file a bad description under each of these.
#define BAD_DESCRIPTION CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE
#define BAD_FORMAT CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_IMAGE_FORMAT_NOT_SUPPORTED

CASE(image, RULE(opencl_image_errors),
     "An image with bad flags, format, description or host memory is refused") {
  require_images();
  // clang-format off
  REFUSED("two kinds of kernel access", PLANE, false, r.flags = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, CL_INVALID_VALUE)
  REFUSED("two kinds of host access", PLANE, false, r.flags = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS, CL_INVALID_VALUE)
  REFUSED("used and copied", PLANE, true, r.flags |= CL_MEM_USE_HOST_PTR, CL_INVALID_VALUE)
  REFUSED("used and allocated", PLANE, true, r.flags = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, CL_INVALID_VALUE)
  REFUSED("nothing to copy", PLANE, false, r.flags = CL_MEM_COPY_HOST_PTR, CL_INVALID_HOST_PTR)
  REFUSED("nothing to use", PLANE, false, r.flags = CL_MEM_USE_HOST_PTR, CL_INVALID_HOST_PTR)
  REFUSED("host memory with no flag", PLANE, true, r.flags = 0, CL_INVALID_HOST_PTR)
  REFUSED("an unknown order", PLANE, false, r.format.image_channel_order = 1, BAD_FORMAT)
  REFUSED("an unknown channel type", PLANE, false, r.format.image_channel_data_type = 1, BAD_FORMAT)
  REFUSED("a packed type with four channels", PLANE, false, r.format.image_channel_data_type = CL_UNORM_SHORT_565, BAD_FORMAT)
  REFUSED("a buffer's type", PLANE, false, r.is.image_type = CL_MEM_OBJECT_BUFFER, BAD_DESCRIPTION)
  REFUSED("an unknown type", PLANE, false, r.is.image_type = 1, BAD_DESCRIPTION)
  REFUSED("no width", PLANE, false, r.is.image_width = 0, BAD_DESCRIPTION)
  REFUSED("no height", PLANE, false, r.is.image_height = 0, BAD_DESCRIPTION)
  REFUSED("no depth", VOLUME, false, r.is.image_depth = 0, BAD_DESCRIPTION)
  REFUSED("no layers of lines", LINES, false, r.is.image_array_size = 0, BAD_DESCRIPTION)
  REFUSED("no layers of planes", PLANES, false, r.is.image_array_size = 0, BAD_DESCRIPTION)
  REFUSED("a row pitch with no host memory", PLANE, false, r.is.image_row_pitch = 64, BAD_DESCRIPTION)
  REFUSED("a slice pitch with no host memory", VOLUME, false, r.is.image_slice_pitch = 280, BAD_DESCRIPTION)
  REFUSED("a short row pitch", PLANE, true, r.is.image_row_pitch = 24, BAD_DESCRIPTION)
  REFUSED("a row pitch that splits a pixel", PLANE, true, r.is.image_row_pitch = 30, BAD_DESCRIPTION)
  REFUSED("a short slice pitch", VOLUME, true, r.is.image_slice_pitch = 112, BAD_DESCRIPTION)
  REFUSED("a short slice pitch of lines", LINES, true, r.is.image_slice_pitch = 24, BAD_DESCRIPTION)
  REFUSED("a slice pitch that splits a row", VOLUME, true, r.is.image_slice_pitch = 144, BAD_DESCRIPTION)
  REFUSED("samples", PLANE, false, r.is.num_samples = 2, BAD_DESCRIPTION)
  if (!has_extension("cl_khr_mipmap_image"))
    REFUSED("mip levels", PLANE, false, r.is.num_mip_levels = 2, BAD_DESCRIPTION)
  // clang-format on
  request r = request_for(PLANE, false);
  IN_ROW ("no context")
    EXPECT_NOT_MADE(CL_INVALID_CONTEXT, clCreateImage, NULL, 0, &r.format, &r.is, NULL);
  IN_ROW ("no format")
    EXPECT_NOT_MADE(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, clCreateImage, the_context(), 0, NULL,
                    &r.is, NULL);
  IN_ROW ("no description")
    EXPECT_NOT_MADE(CL_INVALID_IMAGE_DESCRIPTOR, clCreateImage, the_context(), 0, &r.format, NULL,
                    NULL);
  IN_ROW ("no width, by clCreateImage2D")
    EXPECT_NOT_MADE(CL_INVALID_IMAGE_SIZE, clCreateImage2D, the_context(), 0, &r.format, 0, 4, 0,
                    NULL);
  IN_ROW ("no height, by clCreateImage3D")
    EXPECT_NOT_MADE(CL_INVALID_IMAGE_SIZE, clCreateImage3D, the_context(), 0, &r.format, 4, 0, 4, 0,
                    0, NULL);
  IN_ROW ("a depth of 1, by clCreateImage3D")
    EXPECT_NOT_MADE(CL_INVALID_IMAGE_SIZE, clCreateImage3D, the_context(), 0, &r.format, 4, 4, 1, 0,
                    0, NULL);
  if (t_cl_device_version() >= 30)
    IN_ROW ("an unknown property")
      EXPECT_NOT_MADE(CL_INVALID_PROPERTY, clCreateImageWithProperties, the_context(),
                      ((cl_mem_properties[]){1, 1, 0}), 0, &r.format, &r.is, NULL);
}

CASE(unlisted_format, RULE(opencl_image_errors),
     "A format that the device does not list is refused") {
  require_images();
  for (size_t i = 0; i < T_COUNT(orders); ++i)
    for (size_t j = 0; j < T_COUNT(channel_types); ++j) {
      format in = format_of(orders[i].code, channel_types[j].code);
      shape of = shapes[PLANE];
      of.is_depth = orders[i].code == CL_DEPTH;
      bool is_listed = false;
      for (cl_mem_flags use = CL_MEM_READ_WRITE; use <= CL_MEM_READ_ONLY; use *= 2)
        FOR_EACH_FORMAT (listed, &of, use)
          is_listed |= strcmp(listed->name, in.name) == 0;
      if (!is_listed)
        REFUSED(in.name, PLANE, false, r.format = in.code, BAD_FORMAT)
    }
}

static cl_mem buffer_made_with(cl_mem_flags flags, size_t bytes) {
  return t_native_buffer(buffer_with(flags, bytes, NULL));
}

CASE(image_of_buffer, RULE(opencl_image_errors),
     "An image that its buffer cannot hold or does not allow is refused") {
  static const struct {
    const char *name;
    cl_mem_flags of_buffer, of_image;
  } conflicts[] = {
#define CONFLICT(of_buffer, of_image)                                                              \
  {#of_image " of " #of_buffer, CL_MEM_##of_buffer, CL_MEM_##of_image}
      CONFLICT(WRITE_ONLY, READ_WRITE),          CONFLICT(WRITE_ONLY, READ_ONLY),
      CONFLICT(READ_ONLY, READ_WRITE),           CONFLICT(READ_ONLY, WRITE_ONLY),
      CONFLICT(READ_WRITE, ALLOC_HOST_PTR),      CONFLICT(HOST_WRITE_ONLY, HOST_READ_ONLY),
      CONFLICT(HOST_READ_ONLY, HOST_WRITE_ONLY), CONFLICT(HOST_NO_ACCESS, HOST_READ_ONLY),
      CONFLICT(HOST_NO_ACCESS, HOST_WRITE_ONLY)};
  require_images();
  for (size_t i = 0; i < T_COUNT(conflicts); ++i)
    REFUSED(conflicts[i].name, LINE_OF_BUFFER, false,
            (r.flags = conflicts[i].of_image,
             r.is.buffer = buffer_made_with(conflicts[i].of_buffer, 4096)),
            CL_INVALID_VALUE)
  // clang-format off
  REFUSED("no buffer", LINE_OF_BUFFER, false, (void)r, BAD_DESCRIPTION, CL_INVALID_MEM_OBJECT)
  REFUSED("a short buffer", LINE_OF_BUFFER, false, r.is.buffer = buffer_made_with(0, 4 * r.is.image_width - 1), BAD_DESCRIPTION, CL_INVALID_MEM_OBJECT)
  if (!has_extension("cl_ext_image_from_buffer"))
    REFUSED("a 3-D image", VOLUME, false, r.is.buffer = buffer_made_with(0, 4096), BAD_DESCRIPTION, CL_INVALID_OPERATION)
  if (!has_shape(&shapes[PLANE_OF_BUFFER]))
    REFUSED("a 2-D image, without the extension", PLANE, false, r.is.buffer = buffer_made_with(0, 4096), BAD_DESCRIPTION, CL_INVALID_OPERATION)
  else if (OF_DEVICE(cl_uint, IMAGE_PITCH_ALIGNMENT) > 1)
    REFUSED("a misaligned pitch", PLANE, false, (r.is.buffer = buffer_made_with(0, 4096), r.is.image_row_pitch = 36), BAD_DESCRIPTION, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)
  // clang-format on
}

CASE(queries, RULE(opencl_image_errors),
     "A bad question about an image or the formats is refused") {
  require_images();
  cl_mem mem = new_image(&shapes[PLANE], format_of(CL_RGBA, CL_UNORM_INT8), 1).mem;
  size_t size = 0;
  cl_uint count = 0;
  cl_image_format *room = T_SCRATCH(cl_image_format, 1024);
  IN_ROW ("no image")
    EXPECT_CL(CL_INVALID_MEM_OBJECT, CL->clGetImageInfo(NULL, CL_IMAGE_WIDTH, 0, NULL, &size));
  IN_ROW ("a buffer")
    EXPECT_CL(CL_INVALID_MEM_OBJECT,
              CL->clGetImageInfo(buffer_made_with(0, 64), CL_IMAGE_WIDTH, 0, NULL, &size));
  IN_ROW ("an unknown name")
    EXPECT_CL(CL_INVALID_VALUE, CL->clGetImageInfo(mem, 1, 0, NULL, &size));
#define FORMATS(context, flags, type, room)                                                        \
  CL->clGetSupportedImageFormats(context, flags, CL_MEM_OBJECT_##type, 0, room, &count)
  IN_ROW ("formats of no context")
    EXPECT_CL(CL_INVALID_CONTEXT, FORMATS(NULL, CL_MEM_READ_ONLY, IMAGE2D, NULL));
  IN_ROW ("formats of a buffer")
    EXPECT_CL(CL_INVALID_VALUE, FORMATS(the_context(), CL_MEM_READ_ONLY, BUFFER, NULL));
  IN_ROW ("formats for bad flags")
    EXPECT_CL(CL_INVALID_VALUE,
              FORMATS(the_context(), CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, IMAGE2D, NULL));
  IN_ROW ("formats with no room")
    EXPECT_CL(CL_INVALID_VALUE, FORMATS(the_context(), CL_MEM_READ_ONLY, IMAGE2D, room));
}

CASE(sampler, RULE(opencl_samplers),
     "A sampler with a bad or repeated property is refused, and so is a null one") {
  static const struct {
    const char *name;
    cl_sampler_properties list[5];
  } lists[] = {
      {"an unknown property", {1, 1}},
      {"an unknown addressing mode", {CL_SAMPLER_ADDRESSING_MODE, 1}},
      {"an unknown filter", {CL_SAMPLER_FILTER_MODE, 1}},
      {"coordinates that are neither", {CL_SAMPLER_NORMALIZED_COORDS, 2}},
      {"the filter twice",
       {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR}},
      {"the addressing mode twice",
       {CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_NONE, CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_NONE}},
      {"the coordinates twice",
       {CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE, CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE}}};
  require_images();
  for (size_t i = 0; i < T_COUNT(lists) && t_cl_device_version() >= 20; ++i)
    IN_ROW ("%s", lists[i].name)
      EXPECT_NOT_MADE(CL_INVALID_VALUE, clCreateSamplerWithProperties, the_context(),
                      lists[i].list);
  IN_ROW ("an unknown addressing mode, by clCreateSampler")
    EXPECT_NOT_MADE(CL_INVALID_VALUE, clCreateSampler, the_context(), CL_TRUE, 1, CL_FILTER_LINEAR);
  IN_ROW ("an unknown filter, by clCreateSampler")
    EXPECT_NOT_MADE(CL_INVALID_VALUE, clCreateSampler, the_context(), CL_TRUE, CL_ADDRESS_NONE, 1);
  IN_ROW ("no context")
    EXPECT_NOT_MADE(CL_INVALID_CONTEXT, clCreateSampler, NULL, CL_TRUE, CL_ADDRESS_NONE,
                    CL_FILTER_LINEAR);
  size_t size = 0;
  IN_ROW ("an unknown query")
    EXPECT_CL(CL_INVALID_VALUE,
              CL->clGetSamplerInfo(own_sampler(MAKE(clCreateSampler, the_context(), CL_TRUE,
                                                    CL_ADDRESS_NONE, CL_FILTER_LINEAR)),
                                   1, 0, NULL, &size));
  IN_ROW ("no sampler") {
    EXPECT_CL(CL_INVALID_SAMPLER, CL->clGetSamplerInfo(NULL, CL_SAMPLER_CONTEXT, 0, NULL, &size));
    EXPECT_CL(CL_INVALID_SAMPLER, CL->clRetainSampler(NULL));
    EXPECT_CL(CL_INVALID_SAMPLER, CL->clReleaseSampler(NULL));
  }
}

CASE(arguments, RULE(opencl_image_arguments),
     "A kernel refuses what is not an image or sampler of the declared kind") {
  require_images();
  cl_kernel kernel = kernel_of(
      program_of(
          "kernel void take(read_only image2d_t from, write_only image2d_t to, sampler_t sampler) {}",
          ""),
      "take");
  format in = format_of(CL_RGBA, CL_UNORM_INT8);
  cl_mem to_read =
      new_image_with(&shapes[PLANE], in, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, PACKED, 1).mem;
  cl_mem to_write =
      new_image_with(&shapes[PLANE], in, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR, PACKED, 1).mem;
  cl_mem buffer = buffer_made_with(0, 64), none = NULL;
  cl_sampler sampler =
      own_sampler(MAKE(clCreateSampler, the_context(), CL_TRUE, CL_ADDRESS_NONE, CL_FILTER_LINEAR));
#define REFUSED_ARGUMENT(what, index, size, value, ...)                                            \
  IN_ROW (what)                                                                                    \
  EXPECT_CL_AMONG(CL->clSetKernelArg(kernel, index, size, value), __VA_ARGS__)
  const size_t size = sizeof(cl_mem);
  REFUSED_ARGUMENT("a buffer for an image", 0, size, &buffer, CL_INVALID_MEM_OBJECT,
                   CL_INVALID_ARG_VALUE);
  REFUSED_ARGUMENT("a null image", 0, size, &none, CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE);
  REFUSED_ARGUMENT("no value for an image", 0, size, NULL, CL_INVALID_MEM_OBJECT,
                   CL_INVALID_ARG_VALUE);
  REFUSED_ARGUMENT("a short image", 0, size / 2, &to_read, CL_INVALID_ARG_SIZE);
  REFUSED_ARGUMENT("reading a write-only image", 0, size, &to_write, CL_INVALID_ARG_VALUE);
  REFUSED_ARGUMENT("writing a read-only image", 1, size, &to_read, CL_INVALID_ARG_VALUE);
  REFUSED_ARGUMENT("a null sampler", 2, size, &none, CL_INVALID_SAMPLER, CL_INVALID_ARG_VALUE);
  REFUSED_ARGUMENT("no value for a sampler", 2, size, NULL, CL_INVALID_SAMPLER,
                   CL_INVALID_ARG_VALUE);
  REFUSED_ARGUMENT("a short sampler", 2, size / 2, &sampler, CL_INVALID_ARG_SIZE);
}
