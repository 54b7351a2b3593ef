package discover

// Params holds every weight and threshold that was tuned.
type Params struct {
	RareWord    float64
	PhraseGlue  float64
	LinkedGlue  float64
	PhraseDoubt float64

	MeaningWeight float64
	CallerWeight  float64
	SystemWeight  float64
	PromptWeight  float64
	FormWeight    float64
	ContextDoubt  float64
	Pooling       float64
	TogetherCost  float64
	Alike         float64

	RareTerm      float64
	SortRounds    float64
	SortSmoothing float64
	SortContext   float64
	SortMeaning   float64
	SortUnknown   float64
	SortFloor     float64
	SortSystem    float64
	SortPrompt    float64
	SortForm      float64

	Clash     float64
	SameUnit  float64
	RolePairs float64
	RoleShare float64

	Askable    float64
	AskedAlone float64
	SameAnswer float64
	AskMeaning float64
	Specific   float64

	Rival, Temper float64

	Bias, Support, Variety, Echo, Verbs, Typed, Names, Governed, Alone, Modifies float64
	AskBias, AskSupport, AskAnswer, AskRate                                      float64
}

// Defaults gives the one set of parameters that serves every corpus.
func Defaults() Params {
	return Params{
		RareWord: 4, PhraseGlue: 0.45, LinkedGlue: 0.6, PhraseDoubt: 1.2,
		MeaningWeight: 1, CallerWeight: 1.2, SystemWeight: 0.4, PromptWeight: 0.2, FormWeight: 0.4,
		ContextDoubt: 5, Pooling: 0.5, TogetherCost: 0.3, Alike: 0.4,
		RareTerm: 10, SortRounds: 2, SortSmoothing: 5, SortContext: 0.3, SortMeaning: 15, SortUnknown: 0.27, SortFloor: 8,
		SortSystem: 0.5, SortPrompt: 0.5, SortForm: 0.5,
		Clash: 0.3, SameUnit: 0.5, RolePairs: 0.04, RoleShare: 0.1,
		Askable: 0.15, AskedAlone: 0.35, SameAnswer: 0.5, AskMeaning: 0.2, Specific: 0.3,
		Rival: 0.2, Temper: 0.5,
		Bias: 2.5, Support: 1, Variety: 1.5, Echo: 1, Verbs: 3, Typed: 1, Names: 1, Governed: 0, Alone: 0, Modifies: 1.5,
		AskBias: 1, AskSupport: 0.8, AskAnswer: 1, AskRate: 0.7,
	}
}
