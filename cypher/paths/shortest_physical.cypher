// Every shortest physical path of each of $pairs ([source, target] accessions, never the same),
// most confident first, and at most $top of them. One row for each pair, in order.
//
// $rules limits the steps (min_confidence; via: sources, or null; skip_edge: not the pair's own)
// and, by accession, the proteins between the ends (avoid; within, or null). $free says that none
// of these is set, which spares the search from reading any property.
UNWIND $pairs AS pair
MATCH (source:Protein {accession: pair[0]}), (target:Protein {accession: pair[1]})
WITH source, target, [(source)-[:ACTIVATES|INHIBITS]->(subject) | subject] AS acted_on
CALL (source, target, acted_on) {
  CALL (source, target) {
    WITH source, target WHERE $free
    MATCH path = allShortestPaths((source)-[:PHYSICAL*]-(target))
    RETURN path
    UNION ALL
    WITH source, target WHERE NOT $free
    MATCH path = allShortestPaths((source)-[:PHYSICAL*]-(target))
    WHERE all(step IN relationships(path) WHERE
        ($rules.via IS NULL OR any(name IN step.sources WHERE name IN $rules.via))
        AND step.confidence >= $rules.min_confidence
        AND NOT ($rules.skip_edge
          AND startNode(step) IN [source, target] AND endNode(step) IN [source, target]))
      AND all(protein IN nodes(path) WHERE protein IN [source, target]
        OR NOT protein.accession IN $rules.avoid
        AND ($rules.within IS NULL OR protein.accession IN $rules.within))
    RETURN path
  }
  WITH nodes(path) AS proteins, [protein IN nodes(path) | protein.accession] AS accessions,
    reduce(product = 1.0, step IN relationships(path) | product * step.confidence) AS confidence
  WHERE confidence IS NOT NULL
  // Products that differ only by rounding are ties.
  ORDER BY round(log(confidence) * 1e9) DESC, accessions
  LIMIT $top
  // A path has a sign if each of its proteins has one effect on the next. Most fail at the first.
  WITH confidence, proteins, accessions, toInteger(proteins[1] IN acted_on) AS possible
  WITH confidence, proteins, accessions, reduce(sign = possible, i IN range(1, size(proteins) - 1) |
    CASE sign WHEN 0 THEN 0 ELSE sign * CASE COLLECT {
      WITH proteins[i - 1] AS actor, proteins[i] AS subject
      MATCH (actor)-[effect:ACTIVATES|INHIBITS]->(subject) WHERE effect.basis IS NOT NULL
      RETURN type(effect)
    } WHEN ['ACTIVATES'] THEN 1 WHEN ['INHIBITS'] THEN -1 ELSE 0 END END) AS sign
  RETURN collect([accessions, [protein IN proteins | protein.symbol], confidence, sign]) AS routes
}
RETURN routes
