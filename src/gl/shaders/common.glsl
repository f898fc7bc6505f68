// What both stages share. `VARYING` is `out` in the first and `in` in the second.

#if defined(METALLIC_ROUGHNESS) || defined(TOON) || defined(HOST_CODE)
#define DETAILED
#endif

// The members of `ViewRows`.
uniform vec4 view[16];
#define view_projection mat4(view[0], view[1], view[2], view[3])
#define view_eye view[4]
#define view_right view[5].xyz
#define view_pixel view[5].w
#define view_up view[6].xyz
#define view_lift view[7].xy
#define view_light view[8].rgb
#define view_to_sun view[9].xyz
#define view_sun view[10].rgb
#define view_sky view[11].rgb
#define view_ground view[12].rgb
#define view_first_lamp view[13].xyz
#define view_second_lamp view[14].xyz
#define view_wireframe view[15]

uniform samplerBuffer frame_data;

// The members of `MaterialRows`, and of `DetailRows` after them.
const int color_row = 0;
const int style_row = 1;
const int picture_row = 2;
const int next_frame_row = 5;
const int values_row = 7;
const int maps_row = 14;

#ifdef ONE_MATERIAL
#if defined(METALLIC_ROUGHNESS) || defined(TOON)
uniform vec4 material_rows[34];
#else
uniform vec4 material_rows[7];
#endif
#define row(index) material_rows[index]
#else
flat VARYING int first_row;
#define row(index) texelFetch(frame_data, first_row + (index))
#endif

VARYING vec4 surface_color;
#ifdef MULTISAMPLED
// The first stays on the triangle, and only the second has true derivatives.
centroid VARYING vec2 surface_uv;
VARYING vec2 pixel_uv;
#else
VARYING vec2 surface_uv;
#define pixel_uv surface_uv
#endif
#ifdef DETAILED
VARYING vec3 surface_position;
VARYING vec3 surface_normal;
#endif
#ifdef MAPS
VARYING vec2 second_uv;
#endif
#if defined(LOOKS) || defined(HOST_CODE)
// Blocky shading is folded into `surface_color` unless something has to come between them.
#define LATE_LIGHT
VARYING float surface_shade;
#endif
#ifdef LOOKS
flat VARYING vec4 look_tint;
flat VARYING vec4 look_overlay;
flat VARYING vec3 look_light;
#else
#define look_light view_light
#endif
#ifdef MIRRORS
flat VARYING float mirrored;
#endif
#ifdef HIDING
VARYING float hidden;
#endif

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

// Not of unit length. Positions are measured from the camera.
vec3 towards_eye(vec3 position) { return view_eye.xyz - view_eye.w * position; }
