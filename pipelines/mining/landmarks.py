"""The GCP paper's topic for GKB: buildings, structures and natural features that people visit."""

LANDMARK_INFOBOXES = (
    *("building", "historic building", "modern building", "skyscraper", "house", "hotel", "castle"),
    *("landmark", "tower", "palace", "temple", "mosque", "synagogue", "urban feature", "street"),
    *("nrhp", "historic site", "ancient site", "world heritage site", "unesco world heritage site"),
    *("church", "religious building", "monastery", "mandir", "hindu temple", "cemetery"),
    *("monument", "military memorial", "military structure", "military installation"),
    *("museum", "library", "theatre", "venue", "stadium", "baseball stadium", "hospital"),
    *("bridge", "tunnel", "dam", "canal", "lighthouse", "windmill", "power station", "airport"),
    *("station", "uk station", "uk disused station", "london station", "japan station"),
    *("park", "protected area", "protected area of australia", "zoo", "amusement park"),
    *("attraction", "roller coaster", "mountain", "mountain range", "mountain pass", "glacier"),
    *("cave", "waterfall", "lake", "body of water"),
)
