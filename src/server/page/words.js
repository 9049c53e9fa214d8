// What does the page say, in English and in Chinese?

const LANGUAGE = "keyforest-language";

export const language = () => localStorage.getItem(LANGUAGE) ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export const switchLanguage = () => localStorage.setItem(LANGUAGE, language() === "zh" ? "en" : "zh");

/** The words with this name, with each `{blank}` filled in; or `fallback`, for a name that only the server knows. */
export function say(name, blanks = {}, fallback = name) {
  return WORDS[name]?.[language() === "zh" ? 1 : 0].replace(/\{(\w+)\}/g, (_, blank) => blanks[blank]) ?? fallback;
}

const WORDS = {
  try: ["Try", "试用"],
  label: ["Label", "标注"],
  dictionary: ["Dictionary", "词典"],
  otherLanguage: ["中文", "English"],
  keywords: ["Keywords", "关键词"],
  accept: ["Accept", "采纳"],
  reject: ["Reject", "排除"],
  move: ["Move", "移动"],
  add: ["Add", "添加"],
  listMark: [", ", "、"],
  unreachable: ["The server does not answer. Is it still running?", "服务没有响应，请检查它是否仍在运行。"],
  stale: ["A changed file did not load, so its last good version is in use: {faults}", "文件改动后未能加载，仍在使用上一个正常版本：{faults}"],
  needToken: ["This task needs the server's token.", "此功能需要服务的访问令牌。"],
  wrongToken: ["The token is missing or wrong.", "令牌缺失或不正确。"],
  unlock: ["Continue", "继续"],

  titleHint: ["Title (optional)", "标题（可不填）"],
  textHint: ["Paste an article in Chinese or English", "在此粘贴中文或英文文章"],
  extract: ["Find keywords", "提取关键词"],
  useSample: ["Use a sample", "用示例文章试试"],
  tryHelp: ["Click a keyword, or select any phrase, to see why.", "点击关键词，或选中任意词语，查看原因。"],
  edit: ["Edit", "修改"],
  newArticle: ["New article", "换一篇"],
  compare: ["Methods compared", "方法对比"],
  method: ["Method", "方法"],
  howMany: ["How many", "个数"],
  pasteFirst: ["An article's keywords appear here, with their scores.", "文章的关键词及其得分会显示在这里。"],
  noKeywords: ["No keywords", "没有关键词"],
  "method.forest": ["Forest", "随机森林"],
  "method.tfidf": ["TF-IDF", "TF-IDF"],
  "method.textrank": ["TextRank", "TextRank"],
  "method.weighted-textrank": ["Weighted TextRank", "加权 TextRank"],
  "method.lda": ["LDA", "LDA 主题"],
  "method.topicrank": ["TopicRank", "TopicRank"],
  "method.phrase-topic-rank": ["Phrase topic rank", "短语主题排序"],

  isKeyword: ["Keyword", "已入选"],
  isNoKeyword: ["Not a keyword", "未入选"],
  standing: ["Rank {rank} of {scored} · score {score} · occurs {count}×", "{scored} 个候选中排第 {rank} · 得分 {score} · 出现 {count} 次"],
  raises: ["Raises the score", "提高得分"],
  lowers: ["Lowers the score", "降低得分"],
  addTerm: ["Add to the dictionary", "加入词典"],
  neverKeyword: ["Never make it a keyword", "设为停用词"],
  liftStop: ["Lift the stop entry", "取消停用"],
  "fate.absent": ["It is not in the title or the text.", "标题和正文中都没有它。"],
  "fate.split": ["It does not fit the words that the text is cut into: {words}", "它与分词结果不一致，这里切分为：{words}"],
  "fate.stopped": ["No keyword starts or ends with the stop entry “{obstacle}”.", "“{obstacle}”是停用词，关键词不会以它开头或结尾。"],
  "fate.function_word": ["It starts or ends with the function word “{obstacle}”.", "它以虚词“{obstacle}”开头或结尾。"],
  "fate.inside_term": ["It would split the dictionary term “{obstacle}”.", "它会拆开词典中的术语“{obstacle}”。"],
  "fate.not_candidate": [
    "It is not a candidate, for its length, punctuation or parts of speech: {words}",
    "由于长度、标点或词性，它没有成为候选：{words}",
  ],
  "fate.not_shortlisted": ["It was a candidate, but too unpromising to be scored.", "它是候选，但在初筛时被淘汰，没有参加评分。"],
  "fate.not_in_dictionary": ["Only dictionary terms are returned, and it is not one.", "当前只返回词典中的术语，而它不在词典里。"],
  "fate.below_threshold": ["Its score is under the threshold.", "它的得分低于阈值。"],
  "fate.ranked_low": ["Enough others score higher. A longer list may have it.", "名额已被得分更高的词占满，增加个数后可能入选。"],
  "fate.duplicate": ["It overlaps the keyword “{rival}”, which is kept.", "它与已入选的“{rival}”重复。"],

  labelSetup: [
    "Give the server some articles, and a file for their labels. A few dozen labelled articles are enough to start training.",
    "启动服务时指定待标注的文章和保存标注的文件。标注几十篇，就可以开始训练自己的模型。",
  ],
  labelled: ["{labelled} of {total} labelled", "已标注 {labelled} / {total} 篇"],
  certainty: ["model's certainty {score}", "模型把握 {score}"],
  savedBefore: ["labelled already; saving replaces the label", "已标注过，保存将覆盖原标注"],
  addHint: ["Select text, or type a keyword", "选中正文，或在此输入关键词"],
  addKeyword: ["Add as a keyword", "添加为关键词"],
  added: ["added", "新增"],
  notInText: ["not in the text", "文中未出现"],
  toggle: ["Pick", "选取"],
  saveNext: ["Save, next", "保存，下一篇"],
  skip: ["Skip", "跳过"],
  back: ["Back", "上一篇"],
  recent: ["Labelled last", "最近标注"],
  unsaved: ["Not saved yet", "尚未保存"],
  saving: ["Saving…", "正在保存…"],
  saved: ["Saved: {keywords}", "已保存：{keywords}"],
  notSaved: ["Not saved. {cause}", "未保存。{cause}"],
  chooseFirst: ["Accept a keyword, reject them all, or skip.", "请至少采纳一个关键词，或全部排除，或跳过。"],
  labelledMeanwhile: [
    "Somebody has labelled this article meanwhile. Save again to replace their label, or skip.",
    "这篇文章刚被别人标注过。再次保存将覆盖，也可以跳过。",
  ],
  allLabelled: ["Every article is labelled", "所有文章都已标注"],
  trainNext: ["Train a model on your file of labels:", "现在可以用标注文件训练模型："],

  dictionarySetup: [
    "Give the server some articles to find terms in, and a dictionary file for your decisions.",
    "启动服务时指定用来发现新词的文章，以及保存审核结果的词典文件。",
  ],
  proposals: ["Proposed terms", "候选术语"],
  reviewed: ["{done} of {total} reviewed", "已审核 {done} / {total} 个"],
  noProposals: ["No new terms are proposed. More articles may give some.", "没有发现新术语，可以提供更多文章再试。"],
  occurrences: ["Occurrences", "出现次数"],
  withAlias: ["with the alias {alias}", "连同别名 {alias}"],
  termHint: ["Add a term of your own", "手动添加术语"],
  acceptedLive: ["“{term}” is accepted: saved and live.", "已采纳“{term}”，已保存并生效。"],
  rejectedLive: ["“{term}” is rejected: saved and live.", "已排除“{term}”，已保存并生效。"],
  stopLive: ["“{term}” is stopped: saved and live.", "已停用“{term}”，已保存并生效。"],
  savedNotLive: ["Saved, but not live until this is mended: {fault}", "已保存，但需先修复以下问题才能生效：{fault}"],

  sampleTitle: ["Edge computing brings predictive maintenance to a bearing plant", "边缘计算走进轴承车间，预测性维护让停机少了三成"],
  sampleText: [
    "A bearing plant has fitted vibration sensors to two hundred grinding machines. The readings no longer travel to " +
      "the cloud: edge computing gateways analyse them beside the line, and raise an alarm within milliseconds.\n" +
      "The engineers trained a predictive maintenance model on three years of repair records. It warns of a worn " +
      "spindle about a week ahead, and unplanned downtime has fallen by a third.\n" +
      "Next, the plant will feed the vibration sensors into a digital twin of the workshop. Its manager expects " +
      "edge computing and the digital twin to take predictive maintenance from single machines to the whole line.",
    "一家轴承厂给两百台磨床装上了振动传感器。数据不再全部上传云端，而是由产线旁的边缘计算网关就地分析，几毫秒内就能发出告警。\n" +
      "工程师用三年的维修记录训练了预测性维护模型，可以提前一周发现主轴磨损，非计划停机因此减少了三成。各种设备通过 OPC UA " +
      "协议接入工业互联网平台，老机床也不例外。\n" +
      "下一步，工厂将为整个车间建立数字孪生。厂长认为，有了边缘计算和数字孪生，预测性维护就能从单台设备推广到整条产线，" +
      "工业互联网的投入两年即可收回。",
  ],
};
