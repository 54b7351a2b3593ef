package discover

import "testing"

func TestRolesGoByTheWordsAroundAndByThePrompt(t *testing.T) {
	checkFills(t, coachModel(), map[string]string{
		"from Oslo to Lyon":                        "city_from=oslo, city_to=lyon",
		"to San Sebastian from Porto":              "city_to=san sebastian, city_from=porto",
		"Where are you leaving from? > Vienna":     "city_from=vienna",
		"Where are you going? > Vienna":            "city_to=vienna",
		"Where are you leaving from? > Oslo, Rome": "city_from=oslo, city_from=rome",
	})
}

func TestAListIsNotTwoRoles(t *testing.T) {
	m := mustLearn(script{[]string{"> find hotels in {a} (or|and|or in) {b}"}, map[string]string{"a": towns, "b": towns}}.calls(100))
	const text = "find hotels in Oslo or Lyon"
	if a, b := mentionOf(t, m, text, "Oslo"), mentionOf(t, m, text, "Lyon"); a.Slot != b.Slot {
		t.Errorf("%+v and %+v are in two slots", a, b)
	}
}

func TestTimesOfLeavingAndArrivingPartThoughNeverSaidTogether(t *testing.T) {
	m := mustLearn(script{
		[]string{"> i need a taxi", "when? > i (want to leave after|will depart at|must arrive by|have to arrive before) {time}"},
		map[string]string{"time": "9:15|10:30|11:45|13:00|17:20"},
	}.calls(100))
	checkFills(t, m, map[string]string{"leave after 8:00": "time_leave=8:00", "arrive by 8:00": "time_arrive=8:00"})
}

func TestLogisticRegressionFindsTheTellingFeature(t *testing.T) {
	var d design
	var labels []float64
	for i := range 40 {
		d.add([]key{key(i % 2), 7, key(10 + i/2%2)})
		labels = append(labels, float64(i%2*2-1))
	}
	weights := d.fit(labels)
	of := func(f key) float64 { return weights[d.numbers[f]] }
	if of(0) > -1 || of(1) < 1 || max(of(7), -of(7), of(10), -of(10)) > 0.1 {
		t.Errorf("weights %v of features %v", weights, d.features)
	}
}

func TestAStopoverIsAThirdRole(t *testing.T) {
	m := mustLearn(script{
		[]string{"> (find|book) a coach (from {a} to {b}|to {b} from {a}) (|||via {c})"},
		map[string]string{"a": towns, "b": towns, "c": towns},
	}.calls(300))
	checkFills(t, m, map[string]string{"from Oslo to Lyon via Porto": "city_from=oslo, city_to=lyon, city_via=porto"})
}
