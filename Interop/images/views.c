// REQUIRES: opencl && direct
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// Images whose memory is seen in a second way: through a map, or as the buffer that they are made
// of.
#include "images.h"

static layout map(cl_command_queue queue, const image *of, cl_map_flags flags, box part) {
  size_t row = 1, slice = 1;
  void *base = MAKE(clEnqueueMapImage, queue, of->mem, CL_TRUE, flags, part.origin, part.region,
                    &row, &slice, UNORDERED);
  // A pitch that is too small could lead outside the mapping.
  if (of->shape->dims > 1)
    ASSERT(EXPECT_GE(row, part.region[0] * of->format.size));
  if (has_slices(of->shape))
    ASSERT(EXPECT_GE(slice, of->shape->dims > 1 ? row * part.region[1]
                                                : part.region[0] * of->format.size));
  else
    EXPECT_EQ(slice, 0);
  layout mapped = layout_with(of->shape, of->format.size, part.region, row, slice);
  mapped.base = base;
  return mapped;
}

CASE(map_region, RULE(opencl_image_map),
     "A mapped region is read and written by the pitches that the map gives") {
  static const struct {
    const char *name;
    cl_map_flags flags;
  } uses[] = {{"read", CL_MAP_READ},
              {"write", CL_MAP_WRITE},
              {"invalidate", CL_MAP_WRITE_INVALIDATE_REGION}};
  cl_command_queue queue = in_order_queue();
  FOR_EACH_SHAPE (of)
    for (size_t i = 0; i < 2 * T_COUNT(uses); ++i) {
      cl_map_flags flags = uses[i / 2].flags;
      SCOPED_ROW("%s, %s, %s", of->name, uses[i / 2].name,
                 i % 2 ? "in host memory" : "in its own memory");
      format in = usual_format(of, CL_UNSIGNED_INT16);
      image made = new_image_with(of, in, i % 2 ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR,
                                  most_padding(of), 1);
      image other = new_image(of, in, 2);
      box part = inner_box(of);
      CL_OK(CL->clEnqueueWriteImage(queue, made.mem, CL_TRUE, ORIGIN, of->size, 0, 0,
                                    other.model.base, UNORDERED));
      made.model = other.model;
      layout mapped = map(queue, &made, flags, part), inside = from_origin(made.model, part.origin);
      if (flags != CL_MAP_WRITE_INVALIDATE_REGION)
        EXPECT_PIXELS("the mapping", mapped, inside, part.region);
      if (i % 2 && !of->is_of_buffer)
        EXPECT_THAT(mapped.base == pixel_at(made.given, part.origin),
                    "the mapping is not at its place in the host's memory");
      if (flags != CL_MAP_READ) {
        layout fresh = new_image(of, in, 3).model;
        copy_pixels(mapped, fresh, part.region);
        copy_pixels(inside, fresh, part.region);
      }
      unmap_now(queue, made.mem, mapped.base);
      EXPECT_AS_MODEL(queue, &made);
    }
}

CASE(map_twice, RULE(opencl_image_map),
     "Mappings for reading may overlap, and each ends by itself") {
  cl_command_queue queue = in_order_queue();
  FOR_EACH_SHAPE (of) {
    SCOPED_ROW("%s", of->name);
    image made = new_image(of, usual_format(of, CL_UNORM_INT8), 1);
    box part = inner_box(of);
    layout first = map(queue, &made, CL_MAP_READ, part),
           second = map(queue, &made, CL_MAP_READ, part);
    unmap_now(queue, made.mem, first.base);
    EXPECT_PIXELS("the second mapping", second, from_origin(made.model, part.origin), part.region);
    unmap_now(queue, made.mem, second.base);
    EXPECT_CL(CL_INVALID_VALUE,
              CL->clEnqueueUnmapMemObject(queue, made.mem, second.base, UNORDERED));
  }
}

CASE(shares_with_buffer, RULE(opencl_image_creation),
     "An image and its buffer each show what is written to the other") {
  cl_command_queue queue = in_order_queue();
  FOR_EACH_SHAPE (of) {
    if (!of->is_of_buffer)
      continue;
    SCOPED_ROW("%s", of->name);
    image made = new_image(of, usual_format(of, CL_FLOAT), 1),
          other = new_image(of, made.format, 2);
    CL_OK(CL->clEnqueueCopyBuffer(queue, other.buffer, made.buffer, 0, 0, made.given.bytes,
                                  UNORDERED));
    EXPECT_PIXELS("the image", read_whole(queue, &made), other.model, of->size);
    CL_OK(CL->clEnqueueWriteImage(queue, other.mem, CL_TRUE, ORIGIN, of->size, 0, 0,
                                  made.model.base, UNORDERED));
    CL_OK(CL->clEnqueueReadBuffer(queue, other.buffer, CL_TRUE, 0, other.given.bytes,
                                  other.given.base, UNORDERED));
    EXPECT_PIXELS("the buffer", other.given, made.model, of->size);
  }
}

static void CL_CALLBACK note_destroyed(cl_mem buffer, void *calls) {
  (void)buffer;
  ++((t_cl_calls *)calls)->count;
}

CASE(keeps_its_buffer, RULE(opencl_image_creation),
     "An image of a buffer or sub-buffer keeps that alive, and no longer than itself") {
  require_images();
  cl_command_queue queue = in_order_queue();
  for (int is_part = 0; is_part < 2; ++is_part) {
    SCOPED_ROW("%s", is_part ? "a sub-buffer" : "a buffer");
    image made = new_image(&shapes[LINE_OF_BUFFER], format_of(CL_RGBA, CL_UNORM_INT8), 1);
    size_t start = is_part ? 4096 : 0, bytes = made.model.bytes;
    uint8_t *contents = t_scratch(start + bytes);
    memcpy(contents + start, made.model.base, bytes);
    t_cl_calls *calls = T_SCRATCH(t_cl_calls, 1);
    cl_mem whole =
        MAKE(clCreateBuffer, the_context(), CL_MEM_COPY_HOST_PTR, start + bytes, contents);
    CL_OK(CL->clSetMemObjectDestructorCallback(whole, note_destroyed, calls));
    cl_image_desc description = description_of(made.shape);
    description.buffer = is_part ? MAKE(clCreateSubBuffer, whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                        &(cl_buffer_region){start, bytes})
                                 : whole;
    made.mem = MAKE(clCreateImage, the_context(), 0, &made.format.code, &description, NULL);
    CL_OK(CL->clReleaseMemObject(description.buffer));
    if (is_part)
      CL_OK(CL->clReleaseMemObject(whole));
    ASSERT(EXPECT_EQ(calls->count, 0));
    EXPECT_AS_MODEL(queue, &made);
    CL_OK(CL->clFinish(queue));
    CL_OK(CL->clReleaseMemObject(made.mem));
    EXPECT_EQ(t_cl_await_call(calls), 1);
  }
}

static size_t limit_of(const shape *of, int d) {
  static const cl_device_info limits[2][3] = {
      {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT},
      {CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_DEPTH}};
  return DEVICE_SIZE(d == of->dims      ? CL_DEVICE_IMAGE_MAX_ARRAY_SIZE
                     : of->is_of_buffer ? CL_DEVICE_IMAGE_MAX_BUFFER_SIZE
                                        : limits[of->dims == 3][d]);
}

// An image of a buffer may be far too long to make here, but must be able to pass a 2-D image's
// width.
CASE(extreme_sizes, RULE(opencl_image_creation),
     "Each dimension may be 1, or as long as the device says, and no longer") {
  require_images();
  cl_command_queue queue = in_order_queue();
  for (const shape *of = shapes; of <= &shapes[VOLUME]; ++of)
    for (int d = 0; d < of->dims + of->is_array; ++d) {
      SCOPED_ROW("%s, dimension %d", of->name, d);
      shape extreme = *of;
      extreme.size[0] = extreme.size[1] = extreme.size[2] = 1;
      extreme.size[d] = fmin(limit_of(of, d), 65536);
      image made = new_image(&extreme, format_of(CL_RGBA, CL_UNSIGNED_INT8), 1);
      EXPECT_AS_MODEL(queue, &made);
      if (of->is_of_buffer)
        continue;
      ++extreme.size[d];
      cl_image_desc description = description_of(&extreme);
      if (extreme.size[d] > limit_of(of, d))
        EXPECT_NOT_MADE(CL_INVALID_IMAGE_SIZE, clCreateImage, the_context(), 0, &made.format.code,
                        &description, NULL);
    }
}
