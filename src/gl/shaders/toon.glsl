#ifdef TOON
// MikuMikuDance's standard shading, which works on sRGB values as they are.

// The values of `SphereMode`.
const float sphere_off = 0.0;
const float sphere_add = 2.0;
const float sphere_second_texture = 3.0;

// A tint's alpha fades the texture towards the value at which it has no effect.
vec3 tinted(vec3 texel, vec4 tint, float neutral) {
    return mix(vec3(neutral), texel * tint.rgb, tint.a);
}

vec3 shade_surface(vec3 base, inout vec3 n, float side, vec3 light, float glow) {
    vec3 color = base * clamp(row(color_row).rgb * view_sun + row(values_row + 1).rgb, 0.0, 1.0);
    vec4 shadow_and_mode = row(values_row + 6);
    float n_l = dot(n, view_to_sun);
    vec3 ramp = mix(shadow_and_mode.rgb, vec3(1), smoothstep(-0.08, 0.08, n_l));
#ifdef MAPS
    ramp *= read(images[1], picture_at(map_row(0)), vec2(0, 0.5 - 0.5 * n_l), 0.0).rgb;

    float mode = shadow_and_mode.w;
    vec2 on_sphere = 0.5 + 0.5 * vec2(dot(n, view_right), -dot(n, view_up));
    Map map = Map(picture_at(map_row(1)), mode == sphere_second_texture ? second_uv : on_sphere, 1.0);
    vec3 sphere = tinted(read(images[2], map).rgb, row(values_row + 4), mode == sphere_add ? 0.0 : 1.0);
    color = mode == sphere_off ? color : mode == sphere_add ? color + sphere : color * sphere;
#endif
    color *= tinted(ramp, row(values_row + 5), 1.0);

    vec4 specular = row(values_row);
    float n_h = max(dot(n, unit(unit(towards_eye(surface_position)) + view_to_sun)), 1e-6);
    color += specular.w > 0.0 ? pow(n_h, specular.w) * specular.rgb * view_sun : vec3(0);
    return max(color * light, glow * base);
}
#endif
