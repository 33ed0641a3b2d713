// What the graph says of itself. No row for a database that ppigraph has not written to.
MATCH (state:PPIGraph)
RETURN state {
  .format, .stamp, .edition, .taxon, .unfinished, .holder, .revision,
  .annotated_with, .annotated_revision, .paper_sets, .example
} AS state
