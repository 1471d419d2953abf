#include "baker/kinds/ground/ground_maps.hpp"

#include "baker/kit/canvas/canvas.hpp"

namespace salt::kinds::ground {
namespace {

using namespace canvas;

constexpr float kHatchPitch = 0.9F;  // metres

Path paintedLine(const Line& line, const Value& marking) {
    const vec2 dash = marking["dash"].vec2();
    Path paint;
    for (const Line& stretch :
         dash.y > 0 ? dashed(line, std::max(dash.x, 0.05F), dash.y) : std::vector<Line>{line}) {
        paint += stroke(stretch, marking["width"].number(), Cap::Flat);
    }
    return paint;
}

Path frame(vec2 size, float width) {
    const Path outer = rectangle({0, 0}, size + width);
    return std::min(size.x, size.y) > width ? outer.without(rectangle({0, 0}, size - width))
                                            : outer;
}

/// Diagonals x - y = offset, each cut to the box.
Path hatching(vec2 size, float width) {
    const vec2 half = size / 2.0F;
    Path paint;
    for (float offset = kHatchPitch - half.x - half.y; offset < half.x + half.y;
         offset += kHatchPitch) {
        const float from = std::max(-half.y, -half.x - offset);
        const float to = std::min(half.y, half.x - offset);
        paint += stroke({{from + offset, from}, {to + offset, to}}, width, Cap::Flat);
    }
    return paint;
}

Path arrow(vec2 size) {
    constexpr float kShaft = 0.13F;
    constexpr float kBarb = -0.1F;
    return polygon({{0, -0.5F},
                    {0.5F, kBarb},
                    {kShaft, kBarb},
                    {kShaft, 0.5F},
                    {-kShaft, 0.5F},
                    {-kShaft, kBarb},
                    {-0.5F, kBarb}})
        .scaled(size);
}

/// Road lettering is stretched to its box, to be read at a glancing angle.
Path lettering(const Path& text, vec2 size) {
    const Bounds bounds = text.bounds();
    return text.moved(-vec2(bounds.centre())).scaled(size / glm::max(vec2(bounds.size()), 1e-3F));
}

/// The canvas's y is the world's z, so up the page is the way that yaw 0 looks.
Path shapeOf(const Value& marking, const Font& font) {
    const std::string& shape = marking["shape"].text();
    if (shape == "line") {
        return paintedLine(pathOf(marking["path"]), marking);
    }
    const vec2 size = marking["size"].vec2();
    const float width = marking["width"].number();
    const Path paint = shape == "box"     ? frame(size, width)
                       : shape == "hatch" ? frame(size, width) + hatching(size, width)
                       : shape == "arrow" ? arrow(size)
                                          : lettering(font.text(marking["text"].text(), 1), size);
    return paint.turned(-radians(marking["yaw"].number())).moved(marking["at"].vec2());
}

}  // namespace

std::vector<Value> entriesOf(const Value& named) {
    std::vector<Value> entries;
    for (const std::string& name : named.keys()) {
        entries.push_back(named[name]);
    }
    return entries;
}

Line pathOf(const Value& points) {
    if (points.items().size() < 2) {
        points.fail("'path' needs at least two points, each [x, z]");
    }
    Line line;
    for (const Value& point : points.items()) {
        line.push_back(point.vec2());
    }
    return line;
}

Image<vec4> drawMarkings(const Value& params, const Font& font, const Square& square) {
    Canvas ground(ivec2(params["marking_size"].integer()), square.side,
                  square.origin + square.side / 2);
    for (const Value& marking : entriesOf(params["marking"])) {
        const Path shape = shapeOf(marking, font);
        const Paint channel =
            solid(marking["colour"].text() == "white" ? vec3(1, 0, 0) : vec3(0, 1, 0));
        for (int copy = 0; copy < marking["count"].integer(); ++copy) {
            ground.fill(shape.moved(marking["step"].vec2() * static_cast<float>(copy)), channel);
        }
    }
    return ground.premultiplied();
}

}  // namespace salt::kinds::ground
