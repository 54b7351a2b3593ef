package discover

import "testing"

func TestWaysOfAskingThatAreAnsweredAlikeAreOneRequest(t *testing.T) {
	checkFills(t, coachModel(), map[string]string{
		"What is the fare?":                "fare=fare",
		"How much is it?":                  "fare=much",
		"Is there wifi? What is the fare?": "wifi=wifi, fare=fare",
	})
	checkFills(t, dinerModel(), map[string]string{
		"can i have the address and the telephone number": "address=address, phone_number=telephone number",
		"address please":             "address=address",
		"what are the opening hours": "opening_hours=opening hours",
		"i don't need any address":   "",
	})
	if got := slotNamed(t, dinerModel(), "address").Kind; got != Requested {
		t.Errorf("address is %v", got)
	}
}

func TestWithoutRepliesAQuestionOfYesOrNoGivesAValue(t *testing.T) {
	m := mustLearn(script{[]string{"> (is it|will it be) (cold|hot|warm|chilly|mild) (tomorrow|on Friday)"}, nil}.calls(100))
	slot := m.Slots()[mentionOf(t, m, "is it chilly", "chilly").Slot]
	if slot.Kind != Informed || !slot.Real {
		t.Errorf("got %+v", slot)
	}
}
