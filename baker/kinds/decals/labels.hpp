#pragma once

#include "baker/kinds/decals/stamp.hpp"
#include "baker/pipeline/graph/asset.hpp"

namespace salt::kinds::decals {

/// ISO 6346's check digit for an owner code, category and serial, such as "CSQU305438".
int checkDigit(std::string_view code);

/// "NVNU 305438 7", with the serial drawn from `random`.
std::string containerNumber(std::string_view owner, Random& random);
std::string loadPlate(Random& random);
std::string lotCode(Random& random);

/// text, face and font.
Schema labelSchema();

/// The font that a table of labelSchema() asks for. Fails if it lacks a character of the text.
canvas::Font fontOf(const Value& label, const Fonts& fonts, pipeline::Request& request);

/// White lettering, with capitals `height` pixels tall on a page of 2048.
Stamp labelStamp(std::string name, const std::string& text, const canvas::Font& font, float height,
                 canvas::Align align = canvas::Align::Centre);

}  // namespace salt::kinds::decals
