import polars as pl
import pytest

from aspectra.data.columns import choose_columns
from aspectra.errors import InputError

VALUES = {
    "user": ["u1", "u2", "u3", "u4"],
    "item": ["p1", "p1", "p2", "p2"],
    "item_name": ["Kettle", "Kettle", "Toaster", "Toaster"],
    "rating": ["5", "4", "1", "2"],
    "title": ["Wow", "Fine", "No", "Meh"],
    "text": [f"It does what it should, and has for {days} days" for days in range(4)],
    "time": ["2024-01-31"] * 4,
    "helpful_votes": ["0", "1", "2", "3"],
    "total_votes": ["4", "4", "4", "4"],
    "label": ["pos", "pos", "neg", "neg"],
    "number": ["11", "12", "13", "14"],
    "tally": ["1", "3", "3", "2"],
    "person": ["Al", "Bo", "Cy", "Di"],
    "clock": ["10:15"] * 4,
    "ago": ["2 weeks ago"] * 4,
    "empty": [None] * 4,
}


def table(layout):
    """`header=kind` holds values of that kind."""
    pairs = (column.split("=") for column in layout.split(","))
    return pl.DataFrame({header: VALUES[kind] for header, kind in pairs})


@pytest.mark.parametrize(
    "layout",
    [
        "customer_id=user,review_id=number,product_id=item,product_title=item_name,"
        "star_rating=rating,helpful_votes=helpful_votes,total_votes=total_votes,"
        "review_headline=title,review_body=text,review_date=time",
        "Id=number,ProductId=item,UserId=user,ProfileName=person,Score=rating,Time=time,"
        "HelpfulnessNumerator=helpful_votes,HelpfulnessDenominator=total_votes,Summary=title,Text=text",
        "REVIEWERID=user,REVIEWERNAME=person,ASIN=item,OVERALL=rating,UNIXREVIEWTIME=time",
        "reviewId=number,userName=user,content=text,score=rating,thumbsUpCount=helpful_votes,"
        "at=time,replyContent=person,appId=item",
        "id=item,name=item_name,reviews.rating=rating,reviews.text=text,reviews.username=user",
        "Title=item,User_id=user,review/score=rating,review/summary=title,review/text=text",
        "userId=user,movieId=item,title=item_name,rating=rating,timestamp=time",
        "user_id=user,business_id=item,name=item_name,stars=rating",
        "Name=user,Product=item,Rating (1-5)=rating,Date=time,Time=clock",
        "Review #=number,# Reviews=tally,Review=text,Liked=label",
        "name=item,review=text,rating=rating",
        "Name=user,Review=rating,Comment=text,Date=ago",
        "review=number,text=text,comment=empty,Sentiment=label",
        "用户ID=user,用户昵称=person,商品编号=item,商品名称=item_name,评分=rating,评论内容=text,"
        "评论时间=time,点赞数=helpful_votes",
        "會員=user,店鋪名稱=item,評價=text,星級=rating",
        "رقم العميل=user,اسم العميل=person,اسم المنتج=item,التقييم=rating,نص المراجعة=text,"
        "تاريخ المراجعة=time",
        "المستخدم=user,الفندق=item,عدد النجوم=rating,التقييم=text,العنوان=title",
    ],
)
def test_columns_are_known_by_their_usual_names(layout):
    pairs = [column.split("=") for column in layout.split(",")]
    fields = set(VALUES) - {"number", "tally", "person", "clock", "ago", "empty"}
    chosen = choose_columns(table(layout), {}, "a.csv")
    assert chosen == {kind: [header] for header, kind in pairs if kind in fields}


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        (
            "review=text,comment=title",
            "data.columns.text=review or --set data.columns.text=comment",
        ),
        ("rating=rating,score=helpful_votes", "more than one rating column"),
        ("sku=item,product_id=number,text=text", "more than one item column"),
        ("avis=text,rating=rating", "no text column of a usual name: 'avis'"),
        (
            "text=text,stars_x=rating",
            "data.columns.rating=stars_x or --set data.columns.rating=null",
        ),
    ],
)
def test_a_doubt_is_put_to_the_user_with_the_setting_that_ends_it(layout, message):
    with pytest.raises(InputError, match=message):
        choose_columns(table(layout), {}, "a.csv")


def test_a_few_titles_are_not_taken_for_the_names_of_their_items():
    rows = table("item=item,text=text").with_columns(title=pl.Series(["Wow", None, "No", None]))
    assert choose_columns(rows, {}, "a.csv")["title"] == ["title"]


def test_two_columns_with_the_same_values_are_no_doubt():
    assert choose_columns(table("stars=rating,score=rating"), {}, "a") == {"rating": ["stars"]}


def test_two_columns_of_one_name_can_be_told_apart(read):
    with pytest.raises(InputError, match=r"'text', 'text \(2\)'"):
        read("text,text\na,b\n")
    assert read("text,text\na,b\n", text="text (2)").reviews["text"].to_list() == ["b"]


def test_a_column_can_be_ignored_or_given_another_meaning(read):
    result = read(
        "Export\ntitle,time,Avis\nHamlet,noon,fine\n", item="title", time=None, text="avis"
    )
    assert result.reviews.select("item", "title", "time", "text").rows() == [
        ("Hamlet", None, None, "fine")
    ]


def test_pros_and_cons_are_one_text(read):
    result = read("Positive_Review,Negative_Review\nClean,Noisy\nQuiet,No Negative\n")
    assert result.reviews["text"].to_list() == ["Clean\nNoisy", "Quiet"]


def test_a_misspelt_column_name_is_refused(read):
    with pytest.raises(InputError, match="names starz"):
        read("text,stars\nfine,4\n", rating="starz")
