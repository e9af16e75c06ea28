/** @file The 102 gems. Each is a cut in a colour, drawn within a radius of 10. */

import { svg } from "../../ui/dom.js";

/** The outline of each cut. A gem's table (its top facet) is the same outline, smaller. */
const CUTS = {
  round: "M0-9.5 6.7-6.7 9.5 0 6.7 6.7 0 9.5-6.7 6.7-9.5 0-6.7-6.7z",
  oval: "M0-10C9.5-10 9.5 10 0 10S-9.5-10 0-10z",
  pear: "M0-11C4-6 7.5-2 7.5 2.5a7.5 7.5 0 0 1-15 0C-7.5-2-4-6 0-11z",
  marquise: "M0-11.5Q12 0 0 11.5Q-12 0 0-11.5z",
  cushion: "M-7-7Q0-10.5 7-7Q10.5 0 7 7Q0 10.5-7 7Q-10.5 0-7-7z",
  square: "M-7.5-7.5h15v15h-15z",
  emerald: "M-4-10h8l3.2 3.2V6.8L4 10h-8l-3.2-3.2V-6.8z",
  baguette: "M-4.5-10h9v20h-9z",
  trillion: "M0-10Q8-3 10 7Q0 11-10 7Q-8-3 0-10z",
  heart: "M0-5C4-13 16-4 0 9.5C-16-4-4-13 0-5z",
  brilliant: "M-5.5-7.5h11l5 5.5L0 9.5-10.5-2z",
  crystal: "M0-11l7 5.5v11L0 11l-7-5.5v-11z",
  raw: "M-3-9.5 6-8 9.5 0 5 9-4 8.5-9.5 1z",
  cabochon: "M-9 0a9 9 0 0 1 18 0 9 9 0 0 1-18 0z",
  pebble: "M-10 1C-10-9 10-11 10-1S-10 11-10 1z",
};

/** @type {Record<keyof typeof CUTS, string>} Each cut's gems, as `name:colour`. */
const GEMS = {
  round: `alexandrite:3fae9c almandine-garnet:b8324f chrysolite:b9cf4a pink-round:f58fc0
    spinel:e8507e zircon:62c8ee sphalerite:f0932e grossular-garnet:8fc65a garnet:cf3a48`,
  oval: `color-change-oval:8f8fe0 kunzite-oval:eaa6dc morganite-oval:f7b9a8
    padparadscha-oval:fa8f6b purple-oval:a262dd yellow-beryl-oval:f2dc62 peridot:a5d43c
    blue-ceylon-sapphire:4f86f0`,
  pear: `alexandrite-pear-shape:9a6fd0 blue-pear-shape:4aa3f2 lemon-quartz-briolette:f1ec7a
    aquamarine:86e0e3 clinohumite:f59a3a rose-quartz:f6b6c8`,
  marquise: `australian-marquise:3f8fc4 fancy-spinel-marquise:dc6fb4 apatite:2fc7d4
    prasiolite:a9d9a4 hackmanite:c78fdf`,
  cushion: `black-spinel-cushion:3a3a48 blue-cushion:3f74e0 chrysoberyl-cushion:d8d455
    pink-spinel-cushion:f472a6 purple-square-cushion:9350cc citrine-checkerboard:f2b236
    padparadscha-sapphire:f7836f`,
  square: `apricot-square-radiant:f8b27a green-princess-cut:3fc46f white-square:eef2f6
    red-spinel-square-emerald-cut:e23d55 cordierite:7478d2 ametrine:c99a8f`,
  emerald: `emerald:22b878 iolite-emerald-cut:7a6fe0 pink-emerald-cut:f594bd orange-radiant:f7882f
    green-beryl-antique:7fd0a0 chrome-diopside:2f9e4f`,
  baguette: `yellow-baguette:f6d63f tourmaline:e0609a tourmaline-laser-cut:3fbf9a kunzite:e5a0e0
    green-beryl:8fdcb4`,
  trillion: `purple-spinel-trillion:ac5cd0 tanzanite-trillion:6a68ee grandidierite:4fc0b8
    citrine:f5bf45`,
  heart: "blue-spinel-heart:4f8ff0 yellow-heart:f8d548",
  brilliant: `diamond:e2f3fb golden-diamond-cut:f0c24f red-diamond:ee4545 ruby:e02f5a
    ruby-diamond-profile:c92a62`,
  crystal: `amethyst:a56be0 beryl:b4e3c0 rock-quartz:e9e9f0 super-seven:9a5f9f dumortierite:5573c9
    stilbite:f3c3a3 zoisite:5fae6a`,
  raw: `raw-beryl:9fd3b5 raw-citrine:e3ae4a aplite:d6cfc4 azurite:2f5fd8 black-obsidian:2f2b3a
    hematite:8d919c magnesite:ece6d8 jaspilite:b5503f`,
  cabochon: `black-onyx:2a2c30 bulls-eye:a8492f carnelian:e5652e mexican-opal:f78a3c
    moonstone:d3e0f2 pink-opal:f5c0c4 purple-cabochon:8f55c4 star-cabochon:6f8fe8
    lapis-lazuli:3557c4 sunstone:f2a066 prehnite:cfe39a`,
  pebble: `ammolite:58c470 aventurine:5fb58c goldstone:c9783c gray-agate:aab0b5
    green-aventurine:3fa56f heliotrope:3f8560 jasper:c2553c labradorite:6f9fb5 moss-agate:86a873
    rhodonite:e0809a tigers-eye:cf9a3a unakite:a5a862 yellow-jasper:dfb84f`,
};

/** A shape with the id `gem-NAME` for every gem. */
export function gemShapes() {
  return Object.entries(CUTS).flatMap(([cut, outline]) =>
    GEMS[/** @type {keyof typeof CUTS} */ (cut)].split(/\s+/).map((gem) => {
      const [name, color] = gem.split(":");
      const isPolished = cut === "cabochon" || cut === "pebble";
      const shine = isPolished ? "translate(-2.5 -3) scale(.36)" : "translate(0 -.6) scale(.54)";
      return svg(
        "g",
        { id: `gem-${name}` },
        svg("path", { class: "gem-body", d: outline, fill: `#${color}` }),
        svg("path", { class: "gem-table", d: outline, transform: shine }),
      );
    }),
  );
}
