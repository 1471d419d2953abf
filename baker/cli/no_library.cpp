#include "baker/kinds/all/content.hpp"

salt::kinds::Content salt::kinds::builtInContent() {
    return {};
}
