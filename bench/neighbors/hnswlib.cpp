// hnswlib behind a C interface for peers.py. The packaged Python module is built
// without AVX, so the benchmark compiles the headers for this processor.
#include <cstdint>

#include "hnswlib/hnswlib.h"

struct Index {
  size_t dim;
  hnswlib::InnerProductSpace space;
  hnswlib::HierarchicalNSW<float> graph;
  Index(size_t rows, size_t dim, size_t m, size_t effort) : dim(dim), space(dim), graph(&space, rows, m, effort) {}
};

extern "C" {

Index* build(const float* base, int rows, int dim, int m, int effort) {
  auto* index = new Index(rows, dim, m, effort);
  index->graph.addPoint(base, 0);
#pragma omp parallel for schedule(dynamic, 64)
  for (int row = 1; row < rows; row++) index->graph.addPoint(base + row * index->dim, row);
  return index;
}

void search(Index* index, const float* queries, int count, int top, int width, int64_t* found) {
  index->graph.setEf(width);
#pragma omp parallel for schedule(dynamic)
  for (int query = 0; query < count; query++) {
    auto nearest = index->graph.searchKnn(queries + query * index->dim, top);
    for (int i = 0; !nearest.empty(); i++, nearest.pop()) found[query * top + i] = nearest.top().second;
  }
}

size_t size(Index* index) { return index->graph.indexFileSize(); }

void release(Index* index) { delete index; }
}
