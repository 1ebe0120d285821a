#include "images.h"

#include <algorithm>

using sycl::access_mode, sycl::image_format, sycl::int2, sycl::int4, sycl::range;

const sycl::image_sampler nearest{sycl::addressing_mode::clamp_to_edge,
                                  sycl::coordinate_normalization_mode::unnormalized,
                                  sycl::filtering_mode::nearest};

DEFINE_CALL(void, note_images, facts *found, t_queue queue) {
  int8_t pixels[2][4][8][4] = {};
  sycl::unsampled_image<3> dense(image_format::r16g16b16a16_sint, range<3>(5, 3, 2));
  sycl::unsampled_image<3> padded(pixels, image_format::r8g8b8a8_sint, range<3>(5, 3, 2),
                                  range<2>(32, 128));
  sycl::sampled_image<2> sampled(pixels, image_format::r8g8b8a8_sint, nearest, range<2>(5, 3));
  FACT(532, digits<3>(dense.get_range()));
  FACT(30, dense.size());
  HOLDS(dense.byte_size() >= 240 && dense.get_pitch()[0] >= 40 && dense.get_pitch()[1] >= 120);
  HOLDS(padded.get_pitch() == range<2>(32, 128));
  FACT(15, sampled.size());
  FACT(20, sampled.get_pitch()[0]);
  HOLDS(dense == sycl::unsampled_image<3>(dense) && dense != padded);
  const auto aspects = t_sycl_device().get_info<sycl::info::device::aspects>();
  if (std::count(aspects.begin(), aspects.end(), sycl::aspect::image))
    return;
  using Unsampled = sycl::unsampled_image_accessor<int4, 3, access_mode::read>;
  using Sampled = sycl::sampled_image_accessor<int4, 2>;
  sycl::queue &to = t_sycl(queue);
  THROWS(feature_not_supported, to.submit([&](sycl::handler &h) { Unsampled in(padded, h); }));
  THROWS(feature_not_supported, to.submit([&](sycl::handler &h) { Sampled in(sampled, h); }));
}

DEFINE_CALL(void, note_host_image_accessors, facts *found, t_queue) {
  int16_t pixels[2][3][4] = {{}, {{}, {1, 2, 3, 4}}};
  {
    sycl::unsampled_image<2> image(pixels, image_format::r16g16b16a16_sint, range<2>(2, 2),
                                   range<1>(sizeof pixels[0]));
    sycl::host_unsampled_image_accessor<int4, 2, access_mode::read_write> all(image);
    FACT(4, all.size());
    FACT(1234, digits<4>(all.read(int2(1, 1))));
    all.write(int2(0, 1), int4(5, 6, 7, 8));
  }
  FACT(5678, digits<4>(pixels[1][0]));
  sycl::sampled_image<2> image(pixels, image_format::r16g16b16a16_sint, nearest, range<2>(3, 2));
  sycl::host_sampled_image_accessor<int4, 2> sampled(image);
  FACT(1234, digits<4>(sampled.read(sycl::float2(1.5F, 7.F))));
}
