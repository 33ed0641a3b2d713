// For each GO term in $numbers, itself and its is_a and part_of ancestors.
UNWIND $numbers AS number
MATCH (term:GOTerm {number: number})
CALL (term) {
  MATCH (term)-[:IS_A|PART_OF*0..]->(ancestor)
  WITH DISTINCT ancestor
  RETURN collect(ancestor.number) AS ancestors
}
RETURN collect([number, ancestors]) AS lineages
