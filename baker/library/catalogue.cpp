#include "baker/kinds/all/content.hpp"

#include <algorithm>

#include "baker/library/actors/hands.hpp"
#include "baker/library/actors/rifle.hpp"
#include "baker/library/actors/robots.hpp"
#include "baker/library/decals/stamps.hpp"
#include "baker/library/plants/plants.hpp"
#include "baker/library/props/access.hpp"
#include "baker/library/props/cargo.hpp"
#include "baker/library/props/container.hpp"
#include "baker/library/props/electrical.hpp"
#include "baker/library/props/lights.hpp"
#include "baker/library/props/perimeter.hpp"
#include "baker/library/props/quayside.hpp"
#include "baker/library/props/timber.hpp"
#include "baker/library/props/vehicles.hpp"
#include "baker/library/props/vessels.hpp"
#include "baker/library/props/waste.hpp"
#include "baker/library/props/workshop.hpp"
#include "baker/library/scenery/crane.hpp"
#include "baker/library/scenery/dockside.hpp"
#include "baker/library/scenery/haulage.hpp"
#include "baker/library/scenery/horizon.hpp"
#include "baker/library/scenery/lights_and_birds.hpp"
#include "baker/library/scenery/shipping.hpp"
#include "baker/library/scenery/warehouse.hpp"
#include "baker/library/sprites/built_art.hpp"
#include "baker/library/sprites/living_art.hpp"

salt::kinds::Content salt::kinds::builtInContent() {
    using namespace library::actors;
    using namespace library::props;
    using namespace library::scenery;
    using namespace library::sprites;
    Content content{.stamps = library::decals::stampSets()};
    for (const auto group : {accessProps,
                             cargoProps,
                             containerProps,
                             electricalProps,
                             lightProps,
                             perimeterProps,
                             quaysideProps,
                             timberProps,
                             vehicleProps,
                             vesselProps,
                             wasteProps,
                             workshopProps,
                             craneProps,
                             docksideProps,
                             haulageProps,
                             horizonProps,
                             shippingProps,
                             warehouseProps,
                             handProps,
                             rifleProps,
                             robotProps,
                             lightAndBirdProps,
                             library::plants::plantProps}) {
        std::ranges::move(group(), std::back_inserter(content.props));
    }
    std::ranges::stable_sort(content.props, {}, &mesh::Prop::name);
    for (const auto group : {livingArt, builtArt}) {
        std::ranges::move(group(), std::back_inserter(content.sprites));
    }
    return content;
}
