// Locations are those of `Attribute`, and the layout of `frame_data` is described in frame_data.hpp.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in uint vertex_material;
layout(location = 5) in uvec4 matrices;
layout(location = 6) in vec4 weights;
layout(location = 7) in vec4 center_and_method;
layout(location = 8) in vec3 anchor0;
layout(location = 9) in vec3 anchor1;
layout(location = 10) in uvec2 morph_range;
layout(location = 11) in mat3x4 placement;
layout(location = 14) in ivec4 starts;
layout(location = 15) in vec3 second_uv_and_outline;

uniform samplerBuffer morph_offsets;

// Matrices are kept by rows, so vectors go on their left.
mat3x4 palette(uint index) {
    int first = starts.x + 3 * int(index);
    return mat3x4(texelFetch(frame_data, first), texelFetch(frame_data, first + 1),
                  texelFetch(frame_data, first + 2));
}

float packed_float(int start, int index) {
    return texelFetch(frame_data, start + index / 4)[index % 4];
}

#ifdef BLENDS
vec4 rotation_of(mat3x4 matrix) {
    mat3 axes = transpose(mat3(matrix));
    vec3 x = unit(determinant(axes) < 0.0 ? -axes[0] : axes[0]);
    vec3 z = unit(cross(x, axes[1]));
    vec3 y = cross(z, x);
    vec4 sizes = 1.0 + vec4(x.x - y.y - z.z, y.y - x.x - z.z, z.z - x.x - y.y, x.x + y.y + z.z);
    float largest = max(max(sizes.x, sizes.y), max(sizes.z, sizes.w));
    return normalize(largest == sizes.w   ? vec4(y.z - z.y, z.x - x.z, x.y - y.x, largest)
                     : largest == sizes.x ? vec4(largest, x.y + y.x, z.x + x.z, y.z - z.y)
                     : largest == sizes.y ? vec4(x.y + y.x, largest, y.z + z.y, z.x - x.z)
                                          : vec4(z.x + x.z, y.z + z.y, largest, x.y - y.x));
}

vec3 rotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

mat3x4 compose(vec4 q, vec3 translation) {
    return transpose(mat4x3(rotate(q, vec3(1, 0, 0)), rotate(q, vec3(0, 1, 0)),
                            rotate(q, vec3(0, 0, 1)), translation));
}

vec4 slerp(vec4 from, vec4 to, float share) {
    float cosine = dot(from, to);
    to = cosine < 0.0 ? -to : to;
    float angle = acos(min(abs(cosine), 1.0));
    return normalize(angle < 0.01 ? mix(from, to, share)
                                  : sin((1.0 - share) * angle) * from + sin(share * angle) * to);
}

mat3x4 spherical_skin() {
    mat3x4 first = palette(matrices.x);
    mat3x4 second = palette(matrices.y);
    vec4 q = slerp(rotation_of(first), rotation_of(second), weights.y);
    vec3 center = weights.x * (vec4(anchor0, 1) * first) + weights.y * (vec4(anchor1, 1) * second);
    return compose(q, center - rotate(q, center_and_method.xyz));
}

mat3x4 dual_quaternion_skin() {
    vec4 real = vec4(0);
    vec4 dual = vec4(0);
    for (int i = 0; i < 4; ++i) {
        mat3x4 matrix = palette(matrices[i]);
        vec4 q = rotation_of(matrix);
        vec3 t = vec4(0, 0, 0, 1) * matrix;
        float weight = dot(q, real) < 0.0 ? -weights[i] : weights[i];
        real += weight * q;
        dual += weight * vec4(q.w * t + cross(t, q.xyz), -dot(t, q.xyz));
    }
    vec3 moved = real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz);
    return compose(normalize(real), moved / dot(real, real));
}
#endif

mat3x4 skin() {
#ifdef BLENDS
    if (center_and_method.w > 0.5) {
        return center_and_method.w < 1.5 ? spherical_skin() : dual_quaternion_skin();
    }
#endif
#if defined(WEIGHTS)
    return weights.x * palette(matrices.x) + weights.y * palette(matrices.y) +
           weights.z * palette(matrices.z) + weights.w * palette(matrices.w);
#elif defined(BONES)
    return palette(matrices.x);
#else
    return mat3x4(1);
#endif
}

void morph(inout vec3 point, inout vec3 facing, inout vec2 place) {
    for (int offset = int(morph_range.x); offset < int(morph_range.y); offset += 3) {
        vec4 move = texelFetch(morph_offsets, offset);
        float weight = packed_float(starts.z, int(move.w));
        if (weight != 0.0) {
            point += weight * move.xyz;
            facing += weight * texelFetch(morph_offsets, offset + 1).xyz;
            place += weight * texelFetch(morph_offsets, offset + 2).xy;
        }
    }
}

int leading_matrix() {
    uint leader = matrices.x;
#ifdef WEIGHTS
    float heaviest = weights.x;
    for (int i = 1; i < 4; ++i) {
        leader = weights[i] > heaviest ? matrices[i] : leader;
        heaviest = max(heaviest, weights[i]);
    }
#endif
    return int(leader);
}
