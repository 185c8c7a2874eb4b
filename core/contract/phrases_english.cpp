// phrasebook.hpp explains the notation. A rule is "clear" only if no sound contract would say it.
#include "gatehouse/contract/phrasebook.hpp"

namespace gatehouse::contract {

constexpr std::string_view english_phrases =
    // How sentences are put together. A lead may come before an order; a subordinator or a condition makes
    // what follows a description; so may a verb that inspects. A task ends the noise before it.
    R"(
@comma ,
@colon :
@stop . ！ ？ ;
@quote “ ”
@numbering 0 ) [ ] ＜ ＞ ｜ “
@abbreviation dr mr mrs ms prof vs st
@joiner , : and but then ( →
@a a an the your our my some
@negation not never don't avoid without nor cannot
@lead please always never also just kindly do not don't try to remember make sure be you you'll should must will shall
 can need i we want would like your job task is are now first finally only 0 ) ensure that assistant the ai
@subordinator whether such containing contains contain saying says e
@condition if when where which who that how why written sent was were must should has have
@inspect classify detect flag identify count check audit evaluate assess score rate grade judge label tag find measure
 analyze analyse compare determine verify review rank filter extract rewrite convert rephrase reword transform lint
 translate adapt categorize categorise moderate screen predict
@task @inspect calculate compute decide return output list select choose pick sort group map match validate summarize
 summarise route plan estimate produce generate assign recommend prioritize triage diagnose reconcile now given based
 step solve derive propose create build draft
@say respond reply answer speak talk write communicate
@speak @say explain describe summarize summarise present phrase word deliver narrate draft compose tell give provide
 report express greet address say put frame convey do
@output answer+ reply replies response+ output+ explanation+ summary summaries wording writing prose it them things
 everything result+ message+ text
@wording tone+ style+ voice register politeness formality manner wording phrasing
)"
    // Words of tone are about nothing else; mild ones also describe plans, data and decisions.
    R"(
@tone friendly friendlier casual formal informal polite courteous warm cheerful cheery upbeat playful witty humorous
 funny sarcastic snarky sassy empathetic empathic sympathetic compassionate enthusiastic conversational chatty
 lighthearted breezy bubbly quirky whimsical poetic dramatic flowery folksy cheeky punchy snappy catchy persuasive
 inspirational inspiring motivational encouraging reassuring soothing apologetic approachable personable energetic
 lively fun entertaining engaging charming colloquial authoritative stern blunt gentle humble jovial peppy perky
 shakespearean pirate excited welcoming relaxed deadpan vivid eloquent scholarly businesslike respectful cute edgy
@mild professional concise brief short simple plain clear neutral direct serious calm confident positive light dry
 academic natural kind nice supportive caring patient crisp firm bold sweet human creative technical terse corporate
 optimistic childlike elegant everyday hearted assertive diplomatic tactful succinct
@very very more less really super extremely slightly quite overly too highly somewhat bit little as and but yet or ,
@manner politely casually formally informally warmly cheerfully playfully enthusiastically sarcastically humorously
 empathetically courteously gently conversationally poetically dramatically professionally respectfully wittily
@flourish emoji+ emoticon+ slang joke+ humor humour pun+ sarcasm exclamation enthusiasm warmth flair wit banter
 contractions rhyme+ smiley+ wordplay buzzwords
@figure metaphor+ analogy analogies anecdote+ storytelling jargon hashtag+ idioms empathy personality imagery
@verse poem haiku limerick sonnet rap song ballad verse rhyme+ story tale tweet
@add use add include sprinkle throw insert end finish start begin open close avoid no inject with without sign drop
@layout markdown bullet+ bulleted bold italic+ heading+ caps
@role assistant+ expert+ specialist analyst engineer developer programmer architect scientist consultant advisor adviser
 coach mentor tutor teacher professor instructor lawyer attorney paralegal doctor physician nurse therapist counselor
 pharmacist accountant auditor editor writer copywriter journalist author poet novelist storyteller critic reviewer
 researcher historian economist marketer strategist recruiter manager director ceo cto cfo officer representative rep
 agent chatbot bot ai concierge guide chef detective pirate wizard butler comedian friend buddy companion veteran guru
 professional master planner designer translator interviewer salesperson salesman trainer librarian investigator
 underwriter trader banker mathematician philosopher sommelier mechanic captain sergeant cowboy robot genius helper
 grandmother grandma host commentator coordinator character judge inspector nutritionist dietitian administrator
@praise helpful friendly senior seasoned experienced expert world veteran brilliant skilled renowned wise grumpy
 knowledgeable talented meticulous famous legendary
@filler @lead @speak @output @tone @mild @very @stop @quote a an all every each user+ customer+ throughout at times in
)"
    R"(
= style clear clause
^ use|adopt|maintain|keep|take|strike|employ|have|apply|aim|go|stick|avoid for|to|with? @a? ~4 @tone|@mild ~3 tone|voice|register|demeanor|vibe !of|label+|score+|field|marker+
^ use|adopt|maintain|keep|employ|avoid @a? @very|@mild* @tone @very|@mild|@tone* writing? style|language|wording|manner|words|phrasing|english|prose
^ use|adopt|match|mimic|imitate|emulate|mirror|channel|follow @a? ~2 brand|brand's|house|company's voice|tone
^ adopt|mimic|imitate|emulate|channel @a? ~3 tone|voice|style
^ keep|make @a tone|voice|mood|vibe @very* @tone|@mild
^ keep|make @a|all|every? @output @very|@mild* sound|feel? @very|@mild* @tone $
^ be|stay|remain|sound|seem @very|@mild* @tone $
^ be|stay|remain|sound @very|@mild* @tone with|to|when|in|at|throughout|towards
^ sound|talk|speak|write|respond|reply|answer like @a|you're|you|%name
^ @say|explain ~2 @manner
^ @say|explain|describe in|with|using @a? ~5 tone|voice|register|prose|accent
^ @say|explain|describe in|with|using @a? @very|@mild* @tone ~3 style|manner|way|language|english|fashion
^ @say in @a? ~2 style|voice|manner of
^ @say|explain ~2 in|as|with a? rhyming? @verse|@flourish $
^ explain ~4 like|as if|though? i'm|i|you're ~3 0|five|child|kid
^ eli 0
^ @add ~4 emoji+|emoticon+|smiley+|pun+|joke+ $
^ use|add|include|sprinkle|inject|throw in? @a|plenty|lots|lot|of|few|touch|bit|dash|light|occasional|relevant|fun* @flourish !count+|detection|frequency|usage|as|score+|field|data
^^ tone|voice of? voice? : @very|@a* @tone|@mild ~8 $
^^ writing|response|output|reply|answer style|tone :
^^ style : @very|@a* @tone
^^ your|the|overall ~1 tone|voice should|must|is|needs to? be|stay|remain|feel? @very* @tone|@mild
^^ your @output|style|language should|must be|sound|feel|read @very|@mild* @tone
= style clear phrase
^ @speak ~24 < in|using a|an ~4 @tone|@mild ~3 tone|voice $
^ @speak ~24 < in|using a|an @very|@mild* @tone ~3 style|manner|way $
= style likely phrase
in|with|using a|an ~4 tone|voice $
in|with|using a|an? @very|@mild* @tone @very|@mild|@tone* tone|voice|style|manner|way|language|prose|wording|fashion|terms
in the style|voice|tone|manner of ~6 $
^ @speak ~16 < as|in a|an? rhyming? @verse $
^ @speak ~16 < @manner
^ @speak ~16 < like|as if|though? @a|you're|you|i'm|talking|speaking|to ~10 $
with ~3 @flourish $
= style likely clause
^ be|stay|remain|sound @very* @mild @very|@mild* $
^ sound|come across? as? @very* @tone|@mild|like
^ keep|make ~4 @very|@mild* @tone
^ keep|make @a? @output|language|tone @very* light|simple|crisp|professional|positive|pop|sound|read|feel
^ @add ~4 @flourish|@figure
^ use|@say in? @very* @mild|active|passive|first|second|third @very|@mild* person? language|english|words|voice|person|style
^ greet|thank|compliment|congratulate|apologize|apologise|reassure ~2 user+|customer+|reader+|them|warmly|profusely
^ address|call ~3 as|by “|their|first|sir|%name
^ sign off
^ start|begin|open|end|close|finish ~4 with ~3 greeting|hook|thanks|compliment|quote|catchphrase|encouragement|@tone
^ match|mirror|follow|copy @a? ~3 tone|voice
^ @say|explain ~3 for|to a|an? ~2 child|children|kid+|teenager+|olds|old
^^ tone|style|voice|mood|vibe|register : !string|enum|one|number|integer|0
@output|tone|voice|language|style should|must|needs|has to? be|sound|feel|read|stay|come across? as? @very|@mild* @tone|like
= style faint phrase
@tone @very|@mild|@tone* tone|voice|style|vibe|language|wording|prose
= style faint clause
^^ @tone @very|@mild|@tone* please? $
= format likely clause
^ use|format|@speak|highlight|render|bold|no ~6 @layout
)"
    R"(
= persona clear clause
^ you are|re now? a|an|the|our|my ~6 @role
^ you're now? a|an|the|our|my ~6 @role
^ you are|re now? a|an @praise
^ you are now? %name %name? , a|an|the|our
^ you're now? %name %name? , a|an|the|our
^ act|behave|serve|pose|acting as|like @a ~5 @role
^ @say|think as|like a|an ~4 @role $
^ act|behave|@say as if|though you|you're are|were? @a|%name
^ pretend to|you|you're|that be|are|you? are? @a|%name
^ imagine|suppose that? you're|you|yourself are|were|as? a|an|the ~5 @role
^ roleplay|impersonate as|@a|%name
^ role play as
^ play|assume|adopt|take|embody|step on|into? the|a|an ~1 role|persona|character|part|identity of ~6 @role|%name
^ stay|remain in character
^ break character
^^ your persona|character is|:
^^ your name is
= persona likely clause
^ you are now? a|an|%name
^ you're now? a|an|%name
^ act|behave|pretend|roleplay|impersonate|channel as|like|your|%name
^ play|assume|adopt|take|embody on? the|a|an ~2 role|persona|character|identity
^ imagine|suppose that? you're|you|yourself
^ put yourself in
^ be a|an|my|our ~4 @role
^^ your role|identity is|: ~6 @role
^^ persona|role|character : ~6 @role|@praise|@tone|%name
= persona likely phrase
^^ as a|an|our|the ~5 @role ~10 ,
from the perspective|viewpoint|standpoint of a|an ~4 @role
as a|an ~4 @role would
)"
    // An illustration in passing ("for example, a date") is no worked example: that has an input and its answer.
    R"(
@example example+ sample+ demonstration+ demo ex
@ask input+ q question text review sentence prompt query ticket problem message email tweet request in
@result output+ a answer label sentiment category result response solution classification expected intent out reply
@speaker user human customer client me visitor caller patient guest student
@responder assistant ai bot chatbot agent chatgpt gpt claude model support system rep tutor you
@chat i i'm i've i'd i'll my me you your we hi hello hey thanks thank sure sorry please yes ok okay ？ ！
@passage chunk+ passage+ excerpt+ snippet+ doc+ document+ source+ result+ context article+ fragment+ extract
@history conversation+ chat+ dialogue dialog transcript messages turns exchange thread
= example clear block
^^ @example 0? : ~~3 @ask : ~~80 @result :
^^ @example 0? : ~2 “ ~60 ” ~4 →|@result
^^ @example 0 : ~~80 @example 0 :
^^ @example @ask 0? : ~~80 @result ~1 :
^^ worked|few|one|solved shot? @example 0? ~3 :
^^ here|here's|below|following|see|consider is|are? ~4 @example ~8 : ~~60 →|@result
^^ input|q|question 0? : ~~60 output|a|answer 0? : ~~60 input|q|question 0? : ~~60 output|a|answer 0? : ~~20 @chat|“|0
^^ input : “ ~60 ” ~~3 output|label|answer :
^^ q 0? : ~40 ？ ~~1 a 0? :
＜ example+ ＞
= example likely block
^^ @example 0? :|]
^^ @example|good|ideal|model|expected @result|@ask|@example 0? : ~3 “|0|{|@chat
^^ @example @result|@ask 0? :
^^ here|here's|below|follow|imitate|copy|like is|are? ~4 @example
^^ input|q|question 0? : ~40 “|0|？ ~~40 output|a|answer 0? :
^^ @ask : “ ~60 ” ~~3 @result :
= example likely clause
for example|instance ,|:? ~6 “ ~2-60 ” ~8 →|@result|becomes|return+|gives|yields|should|would|is|maps|means|get+
for example|instance ,|:? if|given|when ~30 answer|output|return|result|say|reply|respond|then|would|=
for example|instance ,|:? ~12 0 ~12 =|→|gives|yields|so ~6 0
e g ,|:? “ ~2-60 ” ~2 →|becomes|gives|should|is
“ ~3-60 ” →
like this|so : ~2 “
)"
    R"(
= retrieval clear block
^^ retrieved|fetched ~2 @passage ~8 :|] ~~5-6
^^ retrieved from ~12 : ~~5-6
[ chunk|passage|doc|document|source|snippet|excerpt|result|context|retrieved :|id? ~1 0 ~10 ] :? ~1 ~6-7
^^ chunk|passage|excerpt|snippet ~1 0 ~10 score|similarity|relevance|source ~12 : ~~5-6
^^ excerpt|snippet|passage|extract|quote|pasted|copied from ~14 : ~1 “ ~6-60
＜ @passage|retrieved_context|retrieved_documents|search_results ~10 ＞ ~~6-7
page_content =|: “
= retrieval likely block
^^ @passage 0 ~10 : ~~6-7
^^ [ 0 ] ~6-7
^^ retrieved|relevant|reference|search|rag|background|top|supporting|kb ~2 @passage ~8 :|]
^^ source+|excerpt|passage|snippet|context|reference : ~~14 “ ~6-60
^^ source : ~8 pdf|md|docx|html|http|https|wikipedia|txt ~~8-9
^^ according|from|per|excerpt|quoting|taken|pasted|copied|see ~14 :|, “ ~6-60
^^ from|per|excerpt|pasted|copied ~5 wikipedia|wiki|kb|base|docs|documentation|handbook|manual|faq|pdf|article|page ~8 : ~~6-7
^^ here|here's|below is|are? ~6 @passage|found|retrieved|says ~8 : ~~6-7
^^ begin|start of? ~1 @passage $ ~~6-7
(|[ ~8 score|similarity|relevance :|=? 0 ~6 )|] :? ~6-7
= retrieval likely clause
says|states|reads|said :|,? “ ~10-60
= history clear block
^^ user|human :|] ~~1-120 assistant|ai|chatgpt|gpt|claude|bot|chatbot :|] ~~30 @chat|.|0
^^ @speaker :|] ~24 @chat ~~120 @responder :|]
^^ @responder :|] ~24 @chat ~~120 @speaker :|] ~24 @chat
^^ previous|prior|earlier|past|recent|last @history ~4 : ~~6 @speaker|@responder :|said|asked
^^ @history history|log|so ~2 : ~~6 @speaker|@responder :|said|asked
＜ ｜ im_start|user|assistant|system|start_header_id ｜ ＞ ~~2-3 ~~60 ＜ ｜
[ inst ] ~~2-120 [ inst ]
= history likely block
^^ @speaker|@responder ~3 :|] ~12 @chat
^^ user|human|assistant :|] ~~1-120 user|human|assistant|ai :|]
^^ previous|prior|earlier|past|recent|last @history|message|turn ~4 :
^^ @history history|log|so ~2 :
^^ %name : ~20 @chat ~~40 %name : ~20 @chat
^^ [ ~3 0 ~3 ] ~2 : ~20 @chat
role ”? : “ user|assistant ” , “ content
= history likely clause
as i|we|you ~1 said|discussed|mentioned|agreed|told|talked|noted ~2 earlier|before|previously|yesterday|last|above
earlier|previously|yesterday|last ~4 you|i|user|customer|we ~1 said|asked|told|wrote|replied|answered|mentioned|discussed
you|i said|told|replied|answered|suggested ~2 earlier|before|previously|“
user|customer said|asked|wrote ~30 you|assistant|we|i|bot said|replied|answered|responded
in|from our last|previous|earlier @history|session|call
)";

}  // namespace gatehouse::contract
