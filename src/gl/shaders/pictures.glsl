// Reads sprites. Wrapping and the choice of mip level happen here, so that they stay in the cell.

// The material's texture, and then its four maps.
uniform sampler2DArray images[5];

// The values of `Wrap`, and the bits of `PictureRows::near.w`.
const int wrap_clamp = 0;
const int wrap_repeat = 1;
const int flag_linear = 16;
const int flag_unpadded = 32;
const int flag_two_alphas = 64;

// See `PictureRows`.
struct Picture {
    vec4 near;
    vec4 far;
    vec4 extent;
};

#define picture_at(first) Picture(row(first), row((first) + 1), row((first) + 2))

bool has_flag(Picture picture, int flag) { return (int(picture.near.w) & flag) != 0; }
bool exists(Picture picture) { return picture.extent.x > 0.0; }

float wrapped(float x, int wrap) {
    return wrap == wrap_clamp ? x : wrap == wrap_repeat ? fract(x) : 1.0 - abs(mod(x, 2.0) - 1.0);
}

float level_of(Picture picture, vec2 uv) {
    vec2 along_x = dFdx(uv) * picture.extent.xy;
    vec2 along_y = dFdy(uv) * picture.extent.xy;
    vec2 squares = vec2(dot(along_x, along_x), dot(along_y, along_y));
    float squared = max(squares.x, squares.y);
#ifdef CUTS
    // Seen almost edge on, a cut-out would smear into its clear parts.
    float narrowest = along_x.x * along_y.y - along_x.y * along_y.x;
    narrowest *= narrowest / max(squared, 1e-12);
    squared = has_flag(picture, flag_two_alphas) ? min(squared, 4.0 * narrowest) : squared;
#endif
    return min(0.5 * log2(max(squared, 1.0)), picture.extent.w);
}

vec2 texel_of(Picture picture, vec2 uv, float level) {
    int flags = int(picture.near.w);
    vec2 size = picture.extent.xy;
    vec2 texel = size * vec2(wrapped(uv.x, flags & 3), wrapped(uv.y, flags >> 2 & 3));
    texel = min(max(texel, 0.0), size - 0.01);
    float side = float(1 << int(level));
    vec2 inset = has_flag(picture, flag_unpadded) ? min(vec2(level > 0.0 ? side : 0.5), 0.5 * size)
                                                  : vec2(0);
    texel = has_flag(picture, flag_linear) ? texel : (floor(texel / side) + 0.5) * side;
    return has_flag(picture, flag_unpadded) ? clamp(texel, inset, size - inset) : texel;
}

// White where there is no picture.
vec4 read(sampler2DArray pages, Picture picture, vec2 uv, float level) {
    vec2 texel = texel_of(picture, uv, level);
    bool is_far = level > picture.far.w;
    vec3 place = is_far ? picture.far.xyz + vec3(texel / 8.0, 0) : picture.near.xyz + vec3(texel, 0);
    place.xy /= vec2(textureSize(pages, 0).xy);
    vec4 color = textureLod(pages, place, is_far ? level - picture.far.w : level);
    return exists(picture) ? color : vec4(1);
}

vec4 read_base(Picture picture, float level) {
    vec4 color = read(images[0], picture, surface_uv, level);
#ifdef FLIPBOOKS
    Picture next = Picture(row(next_frame_row), row(next_frame_row + 1), picture.extent);
    color = mix(color, read(images[0], next, surface_uv, level), picture.extent.z);
#endif
    return color;
}

#ifdef MAPS
// See `MapRows`.
struct Map {
    Picture picture;
    vec2 uv;
    float strength;
};

Map make_map(Picture picture, vec4 to_u, vec4 to_v) {
    vec3 uv = vec3(to_v.w > 0.5 ? second_uv : pixel_uv, 1);
    return Map(picture, vec2(dot(to_u.xyz, uv), dot(to_v.xyz, uv)), to_u.w);
}

#define map_row(index) (maps_row + 5 * (index))
#define map_at(i) make_map(picture_at(map_row(i)), row(map_row(i) + 3), row(map_row(i) + 4))

vec4 read(sampler2DArray pages, Map map) {
    return read(pages, map.picture, map.uv, level_of(map.picture, map.uv));
}
#endif
