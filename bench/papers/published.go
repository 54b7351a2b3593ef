package main

// published holds the papers' figures for one kind of speech, in per cent.
type published struct {
	table1      [10]figures // 2014, rows (a) to (j)
	improvement figures     // 2014, the last row
	tables2And4 [3]figures  // 2013: frequency, k-means and spectral clustering
}

// figures are AP, AP-F hard and AP-F soft.
type figures [3]float64

var publishedASR = published{
	table1: [10]figures{
		{67.31, 26.96, 27.29},
		{67.38, 27.38, 27.99},
		{68.06, 30.52, 28.40},
		{72.71, 31.14, 31.44},
		{73.35, 31.44, 31.81},
		{71.48, 29.81, 30.37},
		{73.02, 30.89, 30.72},
		{74.60, 29.82, 30.31},
		{74.34, 31.01, 31.28},
		{76.22, 30.17, 30.53},
	},
	improvement: figures{13.2, 16.6, 16.6},
	tables2And4: [3]figures{{67.31, 26.96, 27.29}, {68.45, 27.38, 27.67}, {69.36, 30.52, 30.85}},
}

var publishedManual = published{
	table1: [10]figures{
		{59.41, 27.29, 28.68},
		{59.48, 27.67, 28.83},
		{59.77, 30.85, 29.22},
		{66.42, 32.10, 33.06},
		{68.87, 37.85, 38.54},
		{65.35, 34.00, 35.04},
		{64.87, 31.05, 31.86},
		{66.91, 34.84, 35.90},
		{68.95, 33.73, 34.28},
		{66.78, 32.85, 33.44},
	},
	improvement: figures{16.1, 38.7, 34.4},
	tables2And4: [3]figures{{59.41, 27.84, 28.68}, {59.76, 27.99, 28.83}, {61.86, 28.40, 29.22}},
}

// publishedF1 is the 2013 paper's Table 3: hard and soft F1 on recognised speech.
var publishedF1 = map[string][2]float64{
	"Locale_by_use":  {89.75, 89.96},
	"Speak_on_topic": {88.86, 88.86},
	"Expensiveness":  {62.05, 62.35},
	"Origin":         {36.00, 43.48},
	"Direction":      {29.81, 29.81},
}

var rowTitles = [10]string{
	"(a) Frequency", "(b) K-means", "(c) Spectral",
	"(d) RepSim, first set", "(e) NeiSim, first set", "(f) RepSim, second set", "(g) NeiSim, second set",
	"(h) d + f", "(i) e + g", "(j) d + e + f + g",
}
