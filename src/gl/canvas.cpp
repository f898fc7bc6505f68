#include "cubist/gl/canvas.hpp"

#include "base/failure.hpp"
#include "gl/api.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace cubist::gl {
namespace {

class Target {
public:
    Target(const Api& api, glm::ivec2 size, int samples) : framebuffer_(api) {
        api.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
        const auto attach = [&](GLenum attachment, GLenum format) {
            const GLuint buffer = buffers_.emplace_back(api).name();
            api.BindRenderbuffer(GL_RENDERBUFFER, buffer);
            api.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
            api.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
        };
        attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
        attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
        if (api.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            fail(fmt::format("the driver cannot draw a picture of {} by {}", size.x, size.y));
        }
    }

    [[nodiscard]] GLuint name() const { return framebuffer_.name(); }

private:
    FramebufferObject framebuffer_;
    std::vector<RenderbufferObject> buffers_;
};

/// While it lives, the host's scissor and pixel-pack state do not reach the canvas.
class WholeAndTight {
public:
    explicit WholeAndTight(const Api& api)
        : api_(api), scissors_(api.IsEnabled(GL_SCISSOR_TEST) == GL_TRUE),
          buffer_(get_integer(api, GL_PIXEL_PACK_BUFFER_BINDING)) {
        api.Disable(GL_SCISSOR_TEST);
        api.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        for (auto& [name, value] : packing_) {
            const GLint hosts = get_integer(api, name);
            api.PixelStorei(name, std::exchange(value, hosts));
        }
    }
    WholeAndTight(const WholeAndTight&) = delete;
    WholeAndTight& operator=(const WholeAndTight&) = delete;

    ~WholeAndTight() {
        (scissors_ ? api_.Enable : api_.Disable)(GL_SCISSOR_TEST);
        api_.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer_);
        for (const auto& [name, value] : packing_) {
            api_.PixelStorei(name, value);
        }
    }

private:
    const Api& api_;
    bool scissors_;
    GLint buffer_;
    /// Ours, until they are exchanged for the host's.
    std::array<std::pair<GLenum, GLint>, 4> packing_{{{GL_PACK_ALIGNMENT, 4},
                                                      {GL_PACK_ROW_LENGTH, 0},
                                                      {GL_PACK_SKIP_ROWS, 0},
                                                      {GL_PACK_SKIP_PIXELS, 0}}};
};

/// GL's rows run from the bottom, and blending has multiplied its colours by their alpha.
void straighten(Image& image) {
    for (int y = 0; y < image.size.y / 2; ++y) {
        std::swap_ranges(&image.at(0, y), &image.at(0, y + 1), &image.at(0, image.size.y - 1 - y));
    }
    for (Rgba& pixel : image.pixels) {
        if (pixel.a != 0 && pixel.a != 255) {
            const glm::vec3 color = glm::vec3(pixel) * 255.0F / static_cast<float>(pixel.a);
            pixel = Rgba(glm::min(color + 0.5F, 255.0F), pixel.a);
        }
    }
}

} // namespace

struct Canvas::State {
    State(ProcedureLoader load, glm::ivec2 pixels, int samples)
        : api(load_api(load)), size(pixels), resolved(api, size, 0),
          drawn(api, size, samples > 1 ? std::min(samples, get_integer(api, GL_MAX_SAMPLES)) : 0) {}

    Api api;
    glm::ivec2 size;
    Target resolved;
    Target drawn;
};

Result<Canvas> Canvas::create(ProcedureLoader load, glm::ivec2 size, int samples) {
    return guarded([&] { return Canvas(std::make_unique<State>(load, size, samples)); });
}

Canvas::Canvas(std::unique_ptr<State> state) : state_(std::move(state)) {}
Canvas::Canvas(Canvas&&) noexcept = default;
Canvas& Canvas::operator=(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

void Canvas::clear(glm::vec4 color, float depth) {
    const Api& api = state_->api;
    const WholeAndTight guard(api);
    const glm::vec4 premultiplied(glm::vec3(color) * color.a, color.a);
    api.BindFramebuffer(GL_FRAMEBUFFER, state_->drawn.name());
    api.Viewport(0, 0, state_->size.x, state_->size.y);
    api.DepthMask(GL_TRUE);
    api.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    api.ClearBufferfv(GL_COLOR, 0, &premultiplied.x);
    api.ClearBufferfv(GL_DEPTH, 0, &depth);
}

void Canvas::finish() { state_->api.Finish(); }

Image Canvas::read() {
    const Api& api = state_->api;
    const WholeAndTight guard(api);
    const glm::ivec2 size = state_->size;
    api.BindFramebuffer(GL_READ_FRAMEBUFFER, state_->drawn.name());
    api.BindFramebuffer(GL_DRAW_FRAMEBUFFER, state_->resolved.name());
    api.BlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                        GL_NEAREST);

    Image image = Image::filled(size, {});
    api.BindFramebuffer(GL_READ_FRAMEBUFFER, state_->resolved.name());
    api.ReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    api.BindFramebuffer(GL_FRAMEBUFFER, state_->drawn.name());
    straighten(image);
    return image;
}

} // namespace cubist::gl
