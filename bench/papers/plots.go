package main

import (
	"errors"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"slotd/eval"
	"slotd/rank"
)

// colours are Okabe and Ito's, which stay apart for colour-blind readers. There
// is one for each of the papers' models.
var colours = []color.RGBA{
	{0, 0, 0, 255}, {230, 159, 0, 255}, {86, 180, 233, 255}, {0, 158, 115, 255}, {213, 94, 0, 255}, {204, 121, 167, 255},
}

func drawPlots(folder string, studies []*study) error {
	return errors.Join(
		sideBySide(filepath.Join(folder, "precision-recall.png"), studies, precisionRecall),
		sideBySide(filepath.Join(folder, "alpha.png"), studies, alphaCurve))
}

// precisionRecall has a point for each frame that maps, in the order of the ranking.
func precisionRecall(s *study) (*plot.Plot, error) {
	p := newPlot(s.title+", test part", "Recall of the frames that map (%)", "Precision (%)")
	for i, outcome := range s.fixed.Models {
		var ranks []int
		for _, f := range outcome.Fillings {
			if f.Rank > 0 && (ranks == nil || f.Rank != ranks[len(ranks)-1]) {
				ranks = append(ranks, f.Rank)
			}
		}
		points := make(plotter.XYs, len(ranks))
		for before, rank := range ranks {
			hits := 100 * float64(before+1)
			points[before] = plotter.XY{X: hits / float64(len(ranks)), Y: hits / float64(rank)}
		}
		if err := addLine(p, i, outcome.Model, points); err != nil {
			return nil, err
		}
	}
	p.X.Min, p.Y.Min = 0, 0
	return p, nil
}

// alphaCurve takes the search's trials at the default N and K.
func alphaCurve(s *study) (*plot.Plot, error) {
	p, defaults := newPlot(s.title+", development part", "α", "AP (%)"), rank.Defaults()
	atDefaults := func(t eval.Trial) bool { return (t.N == 0 || t.N == defaults.N) && (t.K == 0 || t.K == defaults.K) }
	for i, outcome := range s.tuned.Models {
		var points plotter.XYs
		for _, trial := range outcome.Trials {
			if atDefaults(trial) {
				points = append(points, plotter.XY{X: *trial.Alpha, Y: 100 * trial.AP})
			}
		}
		if i == 0 { // frequency has no trials, and is any other model at α = 0
			ap := 100 * s.tuned.Models[1].Trials[0].AP
			points = plotter.XYs{{X: 0, Y: ap}, {X: 1, Y: ap}}
		}
		if err := addLine(p, i, outcome.Model, points); err != nil {
			return nil, err
		}
	}
	p.Y.Min, p.Y.Max = 0, 10*math.Ceil(p.Y.Max/10)
	return p, nil
}

func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	p.Legend.Left, p.Legend.XOffs, p.Legend.YOffs = true, vg.Points(8), vg.Points(6)
	var ticks plot.ConstantTicks
	for y := 0; y <= 100; y += 10 {
		ticks = append(ticks, plot.Tick{Value: float64(y), Label: strconv.Itoa(y)})
	}
	p.Y.Tick.Marker, p.Legend.Padding = ticks, vg.Points(1)
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 225}, color.Gray{Y: 225}
	p.Add(grid)
	return p
}

func addLine(p *plot.Plot, model int, name string, points plotter.XYs) error {
	line, marks, err := plotter.NewLinePoints(points)
	if err != nil {
		return err
	}
	line.Color, marks.Color, marks.Shape = colours[model], colours[model], plotutil.Shape(model)
	// Lines often coincide, so each is thinner than the one beneath it.
	line.Width = vg.Points(0.9 + 0.6*float64(len(colours)-1-model))
	marks.Radius = line.Width/2 + vg.Points(1.5)
	p.Add(line, marks)
	p.Legend.Add(name, line, marks)
	return nil
}

func sideBySide(path string, studies []*study, panel func(*study) (*plot.Plot, error)) error {
	const side, gap = 4.5 * vg.Inch, 0.15 * vg.Inch
	image := vgimg.NewWith(vgimg.UseWH(side*vg.Length(len(studies)), 0.8*side), vgimg.UseDPI(130))
	tiles := draw.Tiles{Rows: 1, Cols: len(studies), PadX: 2 * gap, PadTop: gap, PadBottom: gap, PadLeft: gap, PadRight: gap}
	for i, s := range studies {
		p, err := panel(s)
		if err != nil {
			return err
		}
		p.Draw(tiles.At(draw.New(image), i, 0))
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = vgimg.PngCanvas{Canvas: image}.WriteTo(file)
	return errors.Join(err, file.Close())
}
