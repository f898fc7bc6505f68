#include "gl/programs.hpp"

#include "base/failure.hpp"

#include <fmt/core.h>

#include <array>

namespace cubist::gl {
namespace {

constexpr const char* vertex_source =
#include "shaders/model.vert.inc"
    ;

constexpr const char* fragment_source =
#include "shaders/model.frag.inc"
    ;

std::string preamble(Features features) {
    constexpr std::array macros{"BONES",     "WEIGHTS", "BLENDS", "MORPHS", "COLORS",
                                "FLIPBOOKS", "MIRRORS", "HIDING", "CUTS",   "BLENDED"};
    std::string text = "#version 330 core\n";
    for (std::size_t index = 0; index < macros.size(); ++index) {
        if (features.has(static_cast<Feature>(index))) {
            text += fmt::format("#define {}\n", macros[index]);
        }
    }
    return text + "#line 1\n";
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

const Program& Programs::get(Features features) {
    const auto known = programs_.find(features.bits());
    return known != programs_.end()
               ? known->second
               : programs_.emplace(features.bits(), build(features)).first->second;
}

Program Programs::build(Features features) const {
    const std::string macros = preamble(features);
    const GLuint name = api_.CreateProgram();
    std::string log;
    for (const auto& [stage, source] :
         {std::pair<GLenum, const char*>(GL_VERTEX_SHADER, vertex_source),
          std::pair<GLenum, const char*>(GL_FRAGMENT_SHADER, fragment_source)}) {
        const GLuint shader = api_.CreateShader(stage);
        const std::array parts{macros.c_str(), source};
        api_.ShaderSource(shader, parts.size(), parts.data(), nullptr);
        api_.CompileShader(shader);
        log += read_log(api_.GetShaderInfoLog, shader);
        api_.AttachShader(name, shader);
        api_.DeleteShader(shader);
    }
    api_.LinkProgram(name);
    GLint linked = GL_FALSE;
    api_.GetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        log += read_log(api_.GetProgramInfoLog, name);
        api_.DeleteProgram(name);
        fail("the driver refuses cubist's shaders: " + log);
    }

    const auto uniform = [&](const char* label) { return api_.GetUniformLocation(name, label); };
    api_.UseProgram(name);
    api_.Uniform1i(uniform("images"), static_cast<GLint>(Unit::images));
    api_.Uniform1i(uniform("frame_data"), static_cast<GLint>(Unit::frame_data));
    api_.Uniform1i(uniform("morph_offsets"), static_cast<GLint>(Unit::morphs));
    return {name, uniform("view_projection"), uniform("material"), uniform("two_sided")};
}

} // namespace cubist::gl
