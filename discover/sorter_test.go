package discover

import (
	"math"
	"testing"
)

func TestUnseenValuesAreFoundInKnownContexts(t *testing.T) {
	checkFills(t, dinerModel(), map[string]string{
		"i would like ethiopian food":                                 "food=ethiopian",
		"what kind of food would you like? > how about peruvian food": "food=peruvian",
		"my umbrella is broken":                                       "",
	})
	checkFills(t, coachModel(), map[string]string{"I need a coach from Helsinki to Budapest.": "city_from=helsinki, city_to=budapest"})
}

func TestAnExampleDoesNotVouchForItself(t *testing.T) {
	shared, own := bag{{1, 1}}, bag{{1, 1}, {2, 1}}
	b := newBayes(2)
	b.learn(0, own)
	b.learn(1, shared)
	b.learn(1, shared)
	b.settle()
	leftOut, without := make([]float64, 2), make([]float64, 2)
	b.evidence(leftOut, own, 0)
	if leftOut[0] != 0 {
		t.Errorf("a class of nothing else has evidence %v", leftOut[0])
	}
	b.evidence(without, shared, unlearnt)
	if math.Abs(leftOut[1]-without[1]) > 1e-9 {
		t.Errorf("a feature that only the example has changed another class's evidence from %v to %v", without[1], leftOut[1])
	}
}
