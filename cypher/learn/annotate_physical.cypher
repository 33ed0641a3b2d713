// Set the predictions of PHYSICAL edges from a list for each property; a null removes one.
// $starts pairs an accession with a map from each end's accession to its row in those lists.
UNWIND $starts AS start
WITH start[0] AS accession, start[1] AS rows
MATCH (:Protein {accession: accession})-[edge:PHYSICAL]->(end)
WITH edge, rows[end.accession] AS row
WHERE row IS NOT NULL
SET
  edge.p_regulatory = $p_regulatory[row],
  edge.p_forward = $p_forward[row],
  edge.p_activation = $p_activation[row],
  edge.effect = $effect[row],
  edge.effect_basis = $effect_basis[row]
