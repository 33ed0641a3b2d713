// The GO terms in $numbers as parallel lists, with the processes that each one turns up or down.
UNWIND $numbers AS wanted
MATCH (term:GOTerm {number: wanted})
RETURN
  collect(term.number) AS number,
  collect(term.id) AS id,
  collect(coalesce(term.name, term.id)) AS name,
  collect(coalesce(term.aspect, '')) AS aspect,
  collect(coalesce(term.size, 0)) AS size,
  collect([(term)-[:POSITIVELY_REGULATES]->(process:GOTerm) | process.number]) AS raises,
  collect([(term)-[:NEGATIVELY_REGULATES]->(process:GOTerm) | process.number]) AS lowers
