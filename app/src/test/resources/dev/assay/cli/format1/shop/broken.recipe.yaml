assay: 1
source: gone.csv
steps: []
destination: {path: results/broken.csv}
