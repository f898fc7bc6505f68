centroid in vec2 surface_uv;
in vec3 surface_normal;
in vec4 surface_color;
// These three are rows of a material; see `MaterialRows`.
flat in vec4 cell;
flat in vec4 style;
#ifdef FLIPBOOKS
flat in vec4 next_cell;
#endif
#ifdef MIRRORS
flat in float mirrored;
uniform bool two_sided;
#endif
#ifdef HIDING
in float hidden;
#endif

uniform sampler2DArray images;

out vec4 color;

// The values of `Wrap` and `Shading`.
const int wrap_clamp = 0;
const int wrap_repeat = 1;
const int shading_unlit = 0;
const int shading_blocky = 1;
const int shading_metallic_roughness = 2;

float wrapped(float x, int wrap) {
    return wrap == wrap_clamp ? x : wrap == wrap_repeat ? fract(x) : 1.0 - abs(mod(x, 2.0) - 1.0);
}

vec4 base_color(int flags) {
    vec2 size = cell.zw;
    vec2 along_x = dFdx(surface_uv) * size;
    vec2 along_y = dFdy(surface_uv) * size;
    float level = 0.5 * log2(max(max(dot(along_x, along_x), dot(along_y, along_y)), 1.0));

    vec2 texel = size * vec2(wrapped(surface_uv.x, flags & 3), wrapped(surface_uv.y, flags >> 2 & 3));
    if ((flags & 16) == 0 && level < 1.0) {
        texel = min(max(floor(texel), 0.0), size - 1.0) + 0.5;
        level = 0.0;
    }
    texel = min(max(texel, 0.0), size);

    vec2 scale = 1.0 / vec2(textureSize(images, 0).xy);
    vec4 result = textureLod(images, vec3((cell.xy + texel) * scale, style.x), level);
#ifdef FLIPBOOKS
    result = mix(result, textureLod(images, vec3((next_cell.xy + texel) * scale, next_cell.z), level),
                 next_cell.w);
#endif
    return size.x > 0.0 ? result : vec4(1);
}

float brightness(int shading, vec3 normal) {
    if (shading == shading_blocky) {
        return dot(normal * normal, vec3(0.6, normal.y > 0.0 ? 1.0 : 0.5, 0.8));
    }
    float sun = max(dot(normal, normalize(vec3(0.35, 0.8, 0.5))), 0.0);
    return shading == shading_unlit ? 1.0 : 0.66 + 0.1 * normal.y + 0.28 * sun;
}

void main() {
    int flags = int(style.y);
    int shading = flags >> 5;
    vec4 tint = surface_color;
    if (shading == shading_metallic_roughness) {
        tint.rgb = pow(max(tint.rgb, 0.0), vec3(1.0 / 2.2));
    }
    color = base_color(flags) * tint;

    bool is_front = gl_FrontFacing;
#ifdef MIRRORS
    is_front = is_front != (mirrored > 0.5);
    if (!is_front && !two_sided) {
        discard;
    }
#endif
#ifdef HIDING
    if (hidden > 0.0) {
        discard;
    }
#endif
#ifdef CUTS
    if (color.a < style.z) {
        discard;
    }
#endif
#ifndef BLENDED
    color.a = 1.0;
#endif

    vec3 normal = surface_normal * inversesqrt(max(dot(surface_normal, surface_normal), 1e-12));
    color.rgb *= max(brightness(shading, is_front ? normal : -normal), style.w);
}
