"""Small exports in each platform's columns."""

from tests.service.feedback_shop import ago

TOPS = "Women's tops: body measurements (cm)\nSize,Bust,Waist\nS,82-90,66-74\nM,90-98,74-82\nL,98-106,82-90\n"
JEANS = "Men's jeans: body measurements (cm)\nSize,Waist,Inseam\n30/32,76,81\n32/30,81,76\n32/32,81,81\n"
TABLE = "<table><tr><th>Size<th>Body bust (cm)<tr><td>S<td>84-89<tr><td>M<td>89-94<tr><td>L<td>94-99</table>"
SHOPIFY = f"""Handle,Title,Body (HTML),Vendor,Product Category,Type,Tags,Option1 Name,Option1 Value,\
Option2 Name,Option2 Value,Variant SKU
vest,Vest,<p>Soft.</p>,Own,,Women's Tops,,Colour,Red,Size,S,'0071
chino,Chino - Dark,,Own,Apparel > Pants > Jeans,,,Length,30,Waist,32,CHINO
vest,,,,,,,,Red,,M,'0072
chino,,,,,,,,32,,30,CHINO
cami,Cami,<p>Silk.</p>{TABLE},Own,,Women's Tops,,Size,S,,,
slip,Slip,<h2>Slip</h2>{TABLE},Own,,,,Size,M,,,
bikini,Bikini,,Mar,,Swimwear,new,Size,S,,,
trunks,Trunks,,Mar,,swimwear,,Size,S,,,
card,Gift Card,,Own,,,,Title,Default Title,,,
"""
WOOCOMMERCE = """ID,Type,SKU,Name,Published,Categories,Parent,Attribute 1 name,Attribute 1 value(s)
8,variation,,Vest - Medium,1,,id:7,Size,Medium
7,variable,V,Vest,1,"Sale, Women's > Tops",,Size,"Small, Medium"
9,variation,V-S,Vest - Small,1,,V,Size,Small
"""
FEED = """<?xml version="1.0"?><rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Shop</title>
<item><g:id>V-S</g:id><g:item_group_id>7</g:item_group_id><g:title>Vest</g:title><g:size>S</g:size>
<g:product_type>Women's &gt; Tops</g:product_type></item>
<item><g:id>V-M</g:id><g:item_group_id>7</g:item_group_id><g:title>Vest</g:title><g:size>M</g:size></item>
</channel></rss>"""
FEED_AS_TEXT = (
    "id\titem_group_id\ttitle\tsize\tproduct_type\nV-S\t7\tVest\tS\tWomen's > Tops\nV-M\t7\tVest\tM\t\n"
)
DAY = ago(50)[:10]
ORDERS = f"""Name,Email,Financial Status,Created at,Lineitem name,Lineitem sku,Lineitem fulfillment status,\
Billing Name,Cancelled at,Id
#1001,Her@shop.example,paid,{DAY} 09:15:00 -0400,An older title,0072,fulfilled,Her Name,,5100000000001
#1001,,,,Chino - Dark - 32 / 30,CHINO,fulfilled,,,
#1002,,refunded,{DAY} 10:00:00 -0400,Vest - Red / S,,fulfilled,,,5.1E+12
#1002,,,,Vest - Red / L,,pending,,,
#1003,,paid,{DAY} 11:00:00 -0400,Gift Card,,fulfilled,,,5100000000003
#1003,,,,Vest - Red / XXL,,fulfilled,,,
"""
RETURNS = f"""return-date,order-id,sku,reason,status,customer-comments
{ago(40)[:10]},1001,0072,UNWANTED_ITEM,Unit returned to inventory,Too tight
"""
