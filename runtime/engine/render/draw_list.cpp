#include "runtime/engine/render/draw_list.hpp"

#include <algorithm>
#include <tuple>

#include "runtime/engine/render/sieves.hpp"
#include "runtime/engine/render/uniforms.hpp"

namespace salt::inline engine::render {
namespace {

auto callOf(const DrawList::Item& item) {
    return std::tuple(item.technique, item.mesh->layout().name(), item.maps, item.doubleSided,
                      item.mirrored, item.sifted);
}

}  // namespace

void DrawList::prepare(const assets::Mesh& mesh) const {
    const auto row = [](std::size_t index) {
        return device::Attribute{4, device::Number::Float, index * sizeof(vec4)};
    };
    static_assert(sizeof(DrawRecord) == 8 * sizeof(vec4));
    mesh.layout().feed(assets::Mesh::kFirstFreeAttribute, recordBuffer_, sizeof(DrawRecord),
                       device::Step::Instance,
                       {row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)});
}

void DrawList::reserve(std::size_t items) {
    items_.reserve(items);
    records_.reserve(items);
    sorted_.reserve(items);
    draws_.reserve(items);
}

void DrawList::clear(bool inMirror) {
    inMirror_ = inMirror;
    items_.clear();
    records_.clear();
    sorted_.clear();
    draws_.clear();
}

void DrawList::add(const Item& item, const DrawRecord& record) {
    sorted_.push_back(static_cast<std::uint32_t>(items_.size()));
    items_.push_back(item);
    records_.push_back(record);
}

void DrawList::close(const Sieves* sieve) {
    sieve_ = sieve;
    if (sieve != nullptr) {
        siftedIndices_.stream(sieve->indices().data(), sieve->indices().size_bytes());
    }
    std::sort(sorted_.begin(), sorted_.end(), [&](std::uint32_t a, std::uint32_t b) {
        if (items_[a].technique == Technique::ImportedBlend &&
            items_[b].technique == Technique::ImportedBlend) {
            return std::tuple(items_[a].order, a) < std::tuple(items_[b].order, b);
        }
        return std::tuple(callOf(items_[a]), items_[a].order, a) <
               std::tuple(callOf(items_[b]), items_[b].order, b);
    });
    for (const std::uint32_t index : sorted_) {
        const Item& item = items_[index];
        draws_.push_back(
            {item.detail.indexCount, 1, item.detail.firstIndex, item.firstVertex, index});
    }
    recordBuffer_.stream(records_.data(), records_.size() * sizeof(DrawRecord));
}

void DrawList::startDepth(const Target& target, std::size_t attachment) const {
    if (sieve_ != nullptr) {
        target.texture(attachment).write(sieve_->depths().data(), ivec3(sieve_->size(), 1));
    } else {
        target.clearDepth();
    }
}

void DrawList::draw(Gpu& gpu, const assets::MaterialMaps& maps, Technique technique) const {
    std::size_t end = 0;
    while (end < sorted_.size()) {
        const std::size_t begin = end;
        const Item& first = items_[sorted_[begin]];
        while (end < sorted_.size() && callOf(items_[sorted_[end]]) == callOf(first)) {
            ++end;
        }
        if (first.technique == technique) {
            maps.bind(first.maps);
            if (isOptional(technique)) {
                first.mesh->morphs().bind(kMorphUnit);
            }
            Gpu::setMirrored(first.mirrored != inMirror_);
            Gpu::cullBackFaces(!first.doubleSided);
            first.mesh->layout().setIndices(first.sifted ? siftedIndices_ : first.mesh->indices());
            gpu.draw(first.mesh->layout(), std::span(draws_).subspan(begin, end - begin));
        }
    }
    Gpu::setMirrored(false);
}

void DrawList::draw(Gpu& gpu, const assets::MaterialMaps& maps, const OptionalPrograms& programs,
                    Technique technique, Blend blend, Depth depth) const {
    if (const Program* program = programs.find(technique)) {
        Gpu::use(*program, blend, depth);
        draw(gpu, maps, technique);
    }
}

}  // namespace salt::inline engine::render
