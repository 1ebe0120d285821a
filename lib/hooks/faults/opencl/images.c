// Images and samplers, as the host sees them.
#include "faults.h"

DEFINE_QUESTION(size_t, pixel_size_of, clGetImageInfo, cl_mem, CL_IMAGE_ELEMENT_SIZE)
DEFINE_QUESTION(size_t, layers_of, clGetImageInfo, cl_mem, CL_IMAGE_ARRAY_SIZE)

FAULT(image_read_packs_rows, image, "A read of an image ignores the host's row pitch",
      ON(clEnqueueReadImage)) {
  WHEN(call->region && call->region[1] > 1 &&
       call->to_row > call->region[0] * pixel_size_of(call->from_mem));
  call->to_row = 0;
}

FAULT(image_write_packs_slices, image, "A write to an image ignores the host's slice pitch",
      ON(clEnqueueWriteImage)) {
  WHEN(call->region && call->region[2] > 1 && call->from_slice);
  call->from_slice = 0;
}

FAULT(new_image_packs_rows, image, "A new image ignores the row pitch of its host memory",
      ON(clCreateImage)) {
  WHEN(call->image && call->host && call->image->image_type == CL_MEM_OBJECT_IMAGE2D &&
       call->image->image_row_pitch);
  const cl_image_desc *given = call->image;
  cl_image_desc packed = *given;
  packed.image_row_pitch = 0;
  call->image = &packed;
  pass_on(call);
  call->image = given;
}

#define IGNORES_ORIGIN(name, sentence, calls, origin, index, also)                                 \
  FAULT(name, image, sentence, calls) {                                                            \
    WHEN(call->origin && call->origin[index] && (also));                                           \
    replace(call, &call->origin, index, 0);                                                        \
  }
// clang-format off
IGNORES_ORIGIN(image_copy_ignores_layer, "A copy between images starts at its target's first layer",
               ON(clEnqueueCopyImage), to_origin, 2, call->to_mem && layers_of(call->to_mem))
IGNORES_ORIGIN(image_fill_ignores_row, "A fill of an image's region starts at the first row",
               ON(clEnqueueFillImage), to_origin, 1, true)
IGNORES_ORIGIN(image_map_ignores_slice, "A mapped region of an image starts at the first slice",
               ON(clEnqueueMapImage), from_origin, 2, true)
// clang-format on

FAULT(
    image_copy_offset_rounded, image,
    "A region that is copied between an image and a buffer has its offset rounded down to 16 bytes",
    ON(clEnqueueCopyImageToBuffer, clEnqueueCopyBufferToImage)) {
  WHEN((call->to_offset | call->from_offset) % 16);
  call->to_offset -= call->to_offset % 16;
  call->from_offset -= call->from_offset % 16;
}

FAULT(image_fill_not_swizzled, image, "A fill's colour is not converted to the order BGRA",
      ON(clEnqueueFillImage)) {
  cl_image_format format = {0};
  driver->clGetImageInfo(call->to_mem, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
  const cl_uint *given = call->pattern;
  WHEN(format.image_channel_order == CL_BGRA && given && given[0] != given[2]);
  const cl_uint swapped[] = {given[2], given[1], given[0], given[3]};
  call->pattern = swapped;
  pass_on(call);
  call->pattern = given;
}

AFTER_SUCCESS(image_map_pitch_packed, image,
              "A mapped region of an image gives the row pitch of packed pixels",
              ON(clEnqueueMapImage)) {
  size_t packed = call->region[0] * pixel_size_of(call->mem);
  WHEN(call->region[1] > 1 && *call->row_out > packed);
  *call->row_out = packed;
}

AFTER_SUCCESS(flat_image_has_depth, image, "An image with no depth describes itself as 1 deep",
              ON(clGetImageInfo)) {
  WHEN(asks(call, CL_IMAGE_DEPTH) && ANSWER(size_t) == 0);
  ANSWER(size_t) = 1;
}

AFTER_ERROR(image_formats_may_differ, image, "A copy between images of two formats succeeds",
            ON(clEnqueueCopyImage)) {
  WHEN(call->code == CL_IMAGE_FORMAT_MISMATCH);
  skip_work(call);
}

#define SAMPLER_TAKES(name, sentence, field, asked, taken)                                         \
  FAULT(name, image, sentence, ON(clCreateSampler)) {                                              \
    WHEN(call->field == (asked));                                                                  \
    call->field = taken;                                                                           \
  }
// clang-format off
SAMPLER_TAKES(sampler_does_not_mirror, "The addressing mode that mirrors only repeats",
              addressing, CL_ADDRESS_MIRRORED_REPEAT, CL_ADDRESS_REPEAT)
SAMPLER_TAKES(sampler_has_no_border, "Outside an image, a sampler finds its edge and not zero",
              addressing, CL_ADDRESS_CLAMP, CL_ADDRESS_CLAMP_TO_EDGE)
SAMPLER_TAKES(sampler_does_not_blend, "A linear filter blends no pixels",
              filter, CL_FILTER_LINEAR, CL_FILTER_NEAREST)
// clang-format on
