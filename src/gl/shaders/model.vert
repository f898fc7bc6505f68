// Its index, which is negative if each vertex names its own, and the rows that a material takes.
uniform ivec2 material;

// Layers that lie on each other may be drawn by different programs.
invariant gl_Position;

const vec4 out_of_view = vec4(2, 2, 2, 1);

// Carries normals, up to length and to the sign of the determinant.
mat3 cofactors(mat3 m) { return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])); }

float blocky_shade(vec3 n) {
#ifdef LAMPS
    float lamps = max(dot(n, view_first_lamp), 0.0) + max(dot(n, view_second_lamp), 0.0);
    return min(0.4 + 0.6 * lamps, 1.0);
#else
    return dot(n * n, vec3(0.6, n.y > 0.0 ? 1.0 : 0.5, 0.8));
#endif
}

#ifdef OUTLINE
// A width of 1 is a pixel, until that passes 4 mm on the model: far figures do not turn black.
float outline_push(vec3 place) {
    float pixel = view_pixel * (view_projection * vec4(place, 1)).w;
    float most = 0.004 * length(placement[1].xyz);
    return row(values_row + 1).w * second_uv_and_outline.z * min(pixel, most);
}
#endif

void pass_colors(vec3 facing, vec4 style) {
    surface_color = vec4(1);
#ifndef TOON
    surface_color = row(color_row);
#endif
#ifdef COLORS
    surface_color *= vertex_color;
#endif
#ifdef LOOKS
    look_tint = texelFetch(frame_data, starts.x - 3);
    look_overlay = texelFetch(frame_data, starts.x - 2);
    look_light = texelFetch(frame_data, starts.x - 1).rgb;
#endif
    float shade = style.w > 0.5 ? blocky_shade(facing) : 1.0;
#ifdef LATE_LIGHT
    surface_shade = shade;
#elif !defined(DETAILED)
    surface_color.rgb *= max(shade * view_light, style.y);
#endif
}

void main() {
#ifndef ONE_MATERIAL
    first_row = starts.y + material.y * (material.x < 0 ? int(vertex_material) : material.x);
#endif
    vec3 point = position;
    vec3 facing = normal;
    surface_uv = uv;
#ifdef MORPHS
    morph(point, facing, surface_uv);
#endif
#ifdef MULTISAMPLED
    pixel_uv = surface_uv;
#endif
#ifdef MAPS
    second_uv = second_uv_and_outline.xy;
#endif

    mat3x4 bone = skin();
    vec3 place = vec4(vec4(point, 1) * bone, 1) * placement;
    mat3 linear = mat3(bone) * mat3(placement);
    facing = unit(facing * cofactors(linear));
#ifdef MIRRORS
    mirrored = determinant(linear) < 0.0 ? 1.0 : 0.0;
    facing *= 1.0 - 2.0 * mirrored;
#endif
#ifdef OUTLINE
    place += facing * outline_push(place);
#endif
#ifdef DETAILED
    surface_position = place;
    surface_normal = facing;
#endif

    vec4 style = row(style_row);
    float lift = style.z;
#ifdef TWO_SIDED
    // The two faces of a flat cube lie on each other, and the one that is seen from behind yields.
    bool is_behind = dot(facing, towards_eye(place)) < 0.0;
    facing = is_behind ? -facing : facing;
    lift -= is_behind ? 8.0 : 0.0;
#endif
#ifdef WIREFRAME
    lift += 16.0;
#endif
    gl_Position = view_projection * vec4(place, 1);
    gl_Position.z -= lift * (view_lift.x + view_lift.y * gl_Position.w);
    pass_colors(facing, style);

#ifdef OUTLINE
    gl_Position = row(values_row + 1).w > 0.0 ? gl_Position : out_of_view;
#endif
#ifdef HIDING
    hidden = packed_float(starts.w, leading_matrix());
#ifndef WEIGHTS
    // So that a hidden part costs no fragments.
    gl_Position = hidden > 0.0 ? out_of_view : gl_Position;
#endif
#endif
}
