layout(location = 0) out vec4 fragment_color;

// What a host's code is given; see docs/rendering.md.
struct Fragment {
    vec4 color;
    vec3 base_color;
    vec3 position;
    vec3 normal;
    vec2 uv;
};

#ifdef HOST_CODE
vec4 shade(Fragment fragment);
#endif

bool is_cut(Picture picture, float level, float alpha, float cutoff) {
#ifdef BLENDED
    return alpha < cutoff;
#else
    // A line one texel wide has half the alpha in each level, and must still show.
    bool has_two_alphas = has_flag(picture, flag_two_alphas);
#if defined(METALLIC_ROUGHNESS) || defined(TOON)
    // Soft alpha keeps its cutoff, so what the finest level shows is added instead.
    float finest = surface_color.a * read(images[0], picture, surface_uv, 0.0).a;
    alpha = has_two_alphas ? alpha : max(alpha, finest);
#endif
    return alpha < cutoff * (has_two_alphas ? exp2(-level) : 1.0);
#endif
}

bool is_culled(bool is_front) {
    bool result = false;
#if defined(MIRRORS) && defined(OUTLINE)
    result = is_front;
#elif defined(MIRRORS) && !defined(TWO_SIDED)
    result = !is_front;
#endif
#ifdef HIDING
    result = result || hidden > 0.0;
#endif
    return result;
}

// Before any light: linear under metallic-roughness, and otherwise sRGB.
vec4 base_color(vec4 texel) {
#if defined(OUTLINE) && defined(CUTS)
    return texel.a < 0.5 ? vec4(0) : row(values_row + 2);
#elif defined(OUTLINE)
    return row(values_row + 2);
#elif defined(TOON)
    return surface_color * vec4(tinted(texel.rgb, row(values_row + 3), 1.0), texel.a * row(color_row).a);
#elif defined(METALLIC_ROUGHNESS)
    return surface_color * vec4(to_linear(texel.rgb), texel.a);
#else
    return surface_color * texel;
#endif
}

Fragment light_up(vec4 base, bool is_front, float glow) {
    Fragment fragment = Fragment(base, base.rgb, vec3(0), vec3(0), surface_uv);
    float side = is_front ? 1.0 : -1.0;
#ifdef DETAILED
    fragment.position = surface_position;
    fragment.normal = side * unit(surface_normal);
#endif
#if defined(OUTLINE)
    fragment.color.rgb *= look_light;
#elif defined(METALLIC_ROUGHNESS) || defined(TOON)
    fragment.color.rgb = shade_surface(base.rgb, fragment.normal, side, look_light, glow);
#elif defined(LATE_LIGHT)
    fragment.color.rgb *= max(surface_shade * look_light, glow);
#endif
#ifdef METALLIC_ROUGHNESS
    fragment.base_color = to_srgb(max(base.rgb, 0.0));
#endif
#ifndef BLENDED
    fragment.color.a = 1.0;
#endif
#ifdef LOOKS
    fragment.base_color *= look_tint.rgb;
    fragment.color *= look_tint;
    fragment.color.rgb = mix(fragment.color.rgb, look_overlay.rgb * max(look_light, glow), look_overlay.a);
#endif
    return fragment;
}

void main() {
    bool is_front = gl_FrontFacing;
#ifdef MIRRORS
    is_front = is_front != (mirrored > 0.5);
#endif
    vec4 style = row(style_row);
    Picture picture = picture_at(picture_row);
    float level = level_of(picture, pixel_uv);
    vec4 base = base_color(read_base(picture, level));
    Fragment fragment = light_up(base, is_front, style.y);
    vec4 color = fragment.color;
#ifdef HOST_CODE
    color = shade(fragment);
#endif

    // Last, because derivatives are undefined beside a fragment that has been discarded.
    bool is_gone = is_culled(is_front);
#ifdef CUTS
    // Interpolating a constant alpha may leave it just short of a cutoff that it equals.
    is_gone = is_gone || is_cut(picture, level, base.a, style.x * 0.9999);
#endif
#ifdef DEPTH_ONLY
    is_gone = is_gone || fragment.color.a < 0.5;
    color = vec4(0);
#endif
    if (is_gone) {
        discard;
    }
#ifdef WIREFRAME
    color = view_wireframe;
#endif

    color.a = clamp(color.a, 0.0, 1.0);
    color.rgb *= color.a;
#ifdef ADDITIVE
    // On a clear background, light covers only as much as it is bright.
    color.a = min(max(color.r, max(color.g, color.b)), 1.0);
#endif
    fragment_color = color;
}
