#include "gl/programs.hpp"

#include "base/failure.hpp"

#include <fmt/core.h>

#include <array>
#include <numeric>

namespace cubist::gl {
namespace {

constexpr const char* common_source =
#include "shaders/common.glsl.inc"
    ;

constexpr const char* vertex_source =
#include "shaders/skin.glsl.inc"
// The stage itself
#include "shaders/model.vert.inc"
    ;

constexpr const char* fragment_source =
#include "shaders/pictures.glsl.inc"
// The ways to shade
#include "shaders/metallic_roughness.glsl.inc"
#include "shaders/toon.glsl.inc"
// The stage itself
#include "shaders/model.frag.inc"
    ;

std::string preamble(GLenum stage, Features features) {
    constexpr std::array macros{
        "BONES",      "WEIGHTS",   "BLENDS",   "MORPHS",       "COLORS",
        "MIRRORS",    "HIDING",    "LOOKS",    "ONE_MATERIAL", "METALLIC_ROUGHNESS",
        "TOON",       "LAMPS",     "MAPS",     "FLIPBOOKS",    "TWO_SIDED",
        "CUTS",       "BLENDED",   "ADDITIVE", "OUTLINE",      "MULTISAMPLED",
        "DEPTH_ONLY", "WIREFRAME", "HOST_CODE"};
    static_assert(macros.size() == static_cast<std::size_t>(Feature::host_code) + 1);
    std::string text = fmt::format("#version 330 core\n#define VARYING {}\n",
                                   stage == GL_VERTEX_SHADER ? "out" : "in");
    for (std::size_t index = 0; index < macros.size(); ++index) {
        if (features.has(static_cast<Feature>(index))) {
            text += fmt::format("#define {}\n", macros[index]);
        }
    }
    return text;
}

std::string read_log(PFNGLGETSHADERINFOLOGPROC get_log, GLuint object) {
    std::array<char, 2048> log{};
    get_log(object, static_cast<GLsizei>(log.size()), nullptr, log.data());
    return log.data();
}

} // namespace

Programs::~Programs() {
    for (const auto& [features, program] : programs_) {
        api_.DeleteProgram(program.name);
    }
}

Program& Programs::get(Features features) {
    const auto known = programs_.find(features.bits());
    return known != programs_.end()
               ? known->second
               : programs_.emplace(features.bits(), build(features)).first->second;
}

/// Returns the compiler's log, in which a host's code has its own line numbers.
std::string Programs::attach(GLuint program, GLenum stage, Features features) const {
    std::string text = preamble(stage, features) + common_source +
                       (stage == GL_VERTEX_SHADER ? vertex_source : fragment_source);
    if (stage == GL_FRAGMENT_SHADER && features.has(Feature::host_code)) {
        text += "#line 1\n" + host_code_;
    }
    const GLuint shader = api_.CreateShader(stage);
    const char* const source = text.c_str();
    api_.ShaderSource(shader, 1, &source, nullptr);
    api_.CompileShader(shader);
    api_.AttachShader(program, shader);
    api_.DeleteShader(shader);
    return read_log(api_.GetShaderInfoLog, shader);
}

Program Programs::build(Features features) const {
    const GLuint name = api_.CreateProgram();
    std::string log = attach(name, GL_VERTEX_SHADER, features);
    log += attach(name, GL_FRAGMENT_SHADER, features);
    api_.LinkProgram(name);
    GLint linked = GL_FALSE;
    api_.GetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        log += read_log(api_.GetProgramInfoLog, name);
        api_.DeleteProgram(name);
        fail(fmt::format(
            "the driver refuses {}: {}",
            features.has(Feature::host_code) ? "the fragment code" : "cubist's shaders", log));
    }

    const auto uniform = [&](const char* label) { return api_.GetUniformLocation(name, label); };
    std::array<GLint, image_unit_count> image_units{};
    std::iota(image_units.begin(), image_units.end(), static_cast<GLint>(Unit::images));
    api_.UseProgram(name);
    api_.Uniform1iv(uniform("images"), image_units.size(), image_units.data());
    api_.Uniform1i(uniform("frame_data"), static_cast<GLint>(Unit::frame_data));
    api_.Uniform1i(uniform("morph_offsets"), static_cast<GLint>(Unit::morphs));
    return {name, uniform("view"), uniform("material"), uniform("material_rows")};
}

} // namespace cubist::gl
