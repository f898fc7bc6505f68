#ifdef METALLIC_ROUGHNESS
// The BRDF of the glTF 2.0 specification, under a sun and a sky that fades into the ground.

vec3 to_linear(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}

vec3 to_srgb(vec3 c) {
    return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)));
}

// Leaves colours up to 0.8 alone, and brings brighter ones below 1 with their hue.
vec3 compress_highlights(vec3 c) {
    float peak = max(max(c.r, c.g), max(c.b, 0.8));
    float kept = 1.0 - 0.04 / (peak - 0.6);
    return mix(vec3(kept), c * (kept / peak), 1.0 / (0.15 * (peak - kept) + 1.0));
}

// The environment towards a direction of that height, as blurred as a rough surface shows it.
vec3 environment(float height, float roughness) {
    float width = mix(0.04, 1.5, roughness);
    return mix(view_ground, view_sky, clamp(0.5 + 0.5 * height / width, 0.0, 1.0));
}

// Times pi, as the sun's colour is what a white surface shows when it faces the sun.
float specular_lobe(float alpha, float n_h, float n_l, float n_v) {
    float a2 = alpha * alpha;
    float spread = n_h * n_h * (a2 - 1.0) + 1.0;
    float masking = (n_l + sqrt(a2 + (1.0 - a2) * n_l * n_l)) * (n_v + sqrt(a2 + (1.0 - a2) * n_v * n_v));
    return a2 / (spread * spread * masking);
}

#ifdef MAPS
// The tangents come from how the UVs change over the triangle. Up in the image is down in v.
vec3 bent_normal(vec3 n, float side) {
    Map map = map_at(1);
    vec3 bend = read(images[2], map).xyz * 2.0 - 1.0;
    vec2 uv_x = dFdx(map.uv);
    vec2 uv_y = dFdy(map.uv);
    float turn = side * sign(uv_x.x * uv_y.y - uv_x.y * uv_y.x);
    vec3 along_x = dFdx(surface_position);
    vec3 along_y = dFdy(surface_position);
    vec3 right = turn * (along_x * uv_y.y - along_y * uv_x.y);
    vec3 up = turn * (along_x * uv_y.x - along_y * uv_x.x);
    vec3 slope = bend.x * unit(right - n * dot(n, right)) + bend.y * unit(up - n * dot(n, up));
    return exists(map.picture) ? unit(map.strength * slope + bend.z * n) : n;
}
#endif

// `side` is -1 on a back face, whose normal has been turned already. The result is sRGB.
vec3 shade_surface(vec3 base, inout vec3 n, float side, vec3 light, float glow) {
    vec3 emissive = row(values_row).rgb;
    float metallic = row(values_row).w;
    float roughness = row(values_row + 1).x;
    float occlusion = 1.0;
#ifdef MAPS
    vec4 factors = read(images[1], map_at(0));
    roughness *= factors.g;
    metallic *= factors.b;
    n = bent_normal(n, side);
    Map occlusion_map = map_at(2);
    occlusion = mix(1.0, read(images[3], occlusion_map).r, occlusion_map.strength);
    emissive *= to_linear(read(images[4], map_at(3)).rgb);
#endif
    metallic = clamp(metallic, 0.0, 1.0);
    roughness = clamp(roughness, 0.06, 1.0);

    vec3 v = unit(towards_eye(surface_position));
    vec3 h = unit(v + view_to_sun);
    float n_v = clamp(dot(n, v), 1e-3, 1.0);
    float n_l = max(dot(n, view_to_sun), 0.0);
    vec3 diffuse = base * (1.0 - metallic);
    vec3 head_on = mix(vec3(0.04), base, metallic);

    vec3 fresnel = mix(head_on, vec3(1), pow(clamp(1.0 - dot(v, h), 0.0, 1.0), 5.0));
    float lobe = specular_lobe(roughness * roughness, clamp(dot(n, h), 0.0, 1.0), n_l, n_v);
    vec3 color = view_sun * n_l * mix(diffuse, vec3(lobe), fresnel);

    vec3 mirroring = mix(head_on, max(vec3(1.0 - roughness), head_on), pow(1.0 - n_v, 5.0));
    float mirrored_height = mix(reflect(-v, n).y, n.y, roughness * roughness);
    color += occlusion * mix(diffuse * environment(n.y, 1.0),
                             environment(mirrored_height, roughness), mirroring);
    color = max(color * to_linear(light), glow * base) + emissive;
    return to_srgb(compress_highlights(max(color, 0.0)));
}
#endif
