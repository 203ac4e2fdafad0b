# Builds, sorts, groups, prints and parses records, $rounds times.
def records: [range(4000) | {id: ., name: "item \(. * 7919 % 1000)", tags: [. % 3, . % 5], price: (. % 97)}];
def summary: group_by(.name) | map({name: .[0].name, total: (map(.price) | add), tags: (map(.tags[]) | unique)});
reduce range($rounds) as $round (0; . + (records | tojson | fromjson | summary | sort_by(.total) | length))
