// DPC++ defines no macro for the extension.
// NEEDS: __LIBSYCL_MAJOR_VERSION, aspect-ext_intel_legacy_image
#include "legacy.h"

using sycl::access_mode, sycl::image_channel_type;

#define CHANNEL_TYPE(name, ...) image_channel_type::name,
constexpr image_channel_type channel_types[] = {CHANNEL_TYPES(CHANNEL_TYPE)};
#define DIMENSIONS(name, bytes, dims) dims,
constexpr int dimensions[] = {CHANNEL_TYPES(DIMENSIONS)};

template <int dims> sycl::image<dims> image_of(const picture &from) {
  constexpr auto order = sycl::image_channel_order::rgba;
  const image_channel_type type = channel_types[from.type];
  const size_t *size = from.size;
  if constexpr (dims == 1)
    return {from.pixels, order, type, sycl::range<1>(size[0])};
  else if constexpr (dims == 2)
    return {from.pixels, order, type, sycl::range<2>(size[0], size[1]),
            sycl::range<1>(from.pitch[0])};
  else
    return {from.pixels, order, type, sycl::range<3>(size[0], size[1], size[2]),
            sycl::range<2>(from.pitch[0], from.pitch[1])};
}

template <int dims> auto place(int x, int y, int z) {
  if constexpr (dims == 1)
    return x;
  else if constexpr (dims == 2)
    return sycl::int2(x, y);
  else
    return sycl::int4(x, y, z, 0);
}

template <class Pixel, int dims>
void mirror(t_queue queue, sycl::image<dims> &to, sycl::image<dims> &from) {
  t_sycl(queue).submit([&](sycl::handler &handler) {
    auto in = from.template get_access<Pixel, access_mode::read>(handler);
    auto out = to.template get_access<Pixel, access_mode::write>(handler);
    handler.single_task([=] {
      int size[3] = {1, 1, 1};
      for (int d = 0; d < dims; ++d)
        size[d] = int(in.get_range()[d]);
      for (int i = 0; i < size[0] * size[1] * size[2]; ++i) {
        const int x = i % size[0], y = i / size[0] % size[1], z = i / size[0] / size[1];
        out.write(place<dims>(x, y, z), in.read(place<dims>(size[0] - 1 - x, y, z)));
      }
    });
  });
}

template <class Pixel, int dims>
void mirror_all(t_queue queue, t_queue second, picture to, picture from) {
  sycl::image<dims> target = image_of<dims>(to), source = image_of<dims>(from);
  mirror<Pixel>(queue, target, source);
  if (second)
    mirror<Pixel>(second, source, target);
}

DEFINE_CALL(void, mirror_picture, t_queue queue, t_queue second, picture to, picture from) {
  if (dimensions[from.type] == 1)
    mirror_all<sycl::uint4, 1>(queue, second, to, from);
  else if (dimensions[from.type] == 2)
    mirror_all<sycl::float4, 2>(queue, second, to, from);
  else
    mirror_all<sycl::int4, 3>(queue, second, to, from);
}

DEFINE_CALL(void, sample_picture, t_queue queue, picture from, sampling how,
            const float (*places)[2], float *samples, size_t count) {
  using sycl::addressing_mode, sycl::coordinate_normalization_mode, sycl::filtering_mode;
  constexpr addressing_mode edges[] = {addressing_mode::clamp_to_edge, addressing_mode::clamp,
                                       addressing_mode::repeat, addressing_mode::mirrored_repeat};
  sycl::sampler sampler(how.normalized ? coordinate_normalization_mode::normalized
                                       : coordinate_normalization_mode::unnormalized,
                        edges[how.edges],
                        how.linear ? filtering_mode::linear : filtering_mode::nearest);
  sycl::image<2> image = image_of<2>(from);
  sycl::buffer<float> coordinates(places[0], 2 * count), results(samples, count);
  t_sycl(queue).submit([&](sycl::handler &handler) {
    auto in = image.get_access<sycl::float4, access_mode::read>(handler);
    sycl::accessor at(coordinates, handler, sycl::read_only);
    sycl::accessor out(results, handler, sycl::write_only);
    handler.single_task([=] {
      for (size_t i = 0; i < count; ++i)
        out[i] = in.read(sycl::float2(at[2 * i], at[2 * i + 1]), sampler)[0];
    });
  });
}
